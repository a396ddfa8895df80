"""The parts of the interface that lie over the world."""
