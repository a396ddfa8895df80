"""The way to the database: jobs, commits, and talk between processes."""
