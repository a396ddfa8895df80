"""A whole Game without threads, sockets or files. Playtest, the host's tests and `gridhold simulate` run on it."""
