class GridholdError(Exception):
    """A problem that the user can mend. Its text names the cause and the cure, and is shown without a traceback."""
