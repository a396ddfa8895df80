"""Random play and faults on virtual time, through the production host, replication, mirrors and store."""
