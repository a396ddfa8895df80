"""The zones that this process owns and steps."""
