"""Alembic's entry point. `bot.store.migrate` hands it a connection that is already locked."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
with context.begin_transaction():
    context.run_migrations()
