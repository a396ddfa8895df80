"""Alembic runs this. The store hands it a connection that is already in a transaction, so a migration is atomic."""

from alembic import context

from gridhold_server.store.tables import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata, render_as_batch=True)
context.run_migrations()
