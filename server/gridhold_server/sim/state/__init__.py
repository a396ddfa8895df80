"""What a zone is at one moment: its objects, their indexes and its timers."""
