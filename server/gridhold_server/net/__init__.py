"""Sockets, their limits, and turning a tick's events into frames."""
