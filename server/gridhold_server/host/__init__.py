"""The one place that joins the simulation, the network and the store. `Game` does no I/O; `process` runs it."""
