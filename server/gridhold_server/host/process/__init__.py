"""Running a Game on a real process: its clock, sockets, threads, files and signals."""
