"""The `gridhold` command: one file per subcommand, each importing the heavy parts only when it runs."""
