"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

SERIAL = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def owner(table: str, parent: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [f"{parent}_id"], [f"{parent}s.id"], name=f"fk_{table}_{parent}_id", ondelete="CASCADE"
    )


def index(table: str, *columns: str, unique: bool = False) -> None:
    op.create_index("_".join(("ix", table, *columns)), table, list(columns), unique=unique)


def upgrade() -> None:
    op.create_table(
        "servers",
        sa.Column("id", sa.BigInteger, autoincrement=False),
        sa.Column("dm_user_id", sa.BigInteger),
        sa.Column("data", sa.Text, nullable=False),
        sa.Column("gone_at", sa.BigInteger),
        sa.PrimaryKeyConstraint("id", name="pk_servers"),
    )
    op.create_table(
        "channels",
        sa.Column("id", sa.BigInteger, autoincrement=False),
        sa.Column("server_id", sa.BigInteger, nullable=False),
        sa.Column("parent_id", sa.BigInteger),
        sa.Column("injuries", sa.Boolean, nullable=False),
        sa.Column("events", sa.BigInteger, nullable=False),
        sa.Column("gone_at", sa.BigInteger),
        sa.PrimaryKeyConstraint("id", name="pk_channels"),
        owner("channels", "server"),
    )
    index("channels", "server_id")
    op.create_table(
        "pictures",
        sa.Column("server_id", sa.BigInteger),
        sa.Column("digest", sa.Text),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("unused_since", sa.BigInteger),
        sa.Column("exported_at", sa.BigInteger),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("server_id", "digest", name="pk_pictures"),
        owner("pictures", "server"),
    )
    op.create_table(
        "monsters",
        sa.Column("id", SERIAL),
        sa.Column("server_id", sa.BigInteger, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("loose_key", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("picture", sa.Text, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("used_at", sa.BigInteger, nullable=False),
        sa.Column("data", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_monsters"),
        owner("monsters", "server"),
        sqlite_autoincrement=True,
    )
    index("monsters", "server_id", "key", unique=True)
    index("monsters", "server_id", "used_at", "id", "loose_key")
    op.create_table(
        "creatures",
        sa.Column("id", sa.BigInteger, autoincrement=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("presence", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("owner_id", sa.BigInteger),
        sa.Column("friend", sa.Boolean, nullable=False),
        sa.Column("hidden", sa.Boolean, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("melee", sa.Text),
        sa.Column("picture", sa.Text, nullable=False),
        sa.Column("touched", sa.BigInteger, nullable=False),
        sa.Column("data", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_creatures"),
        owner("creatures", "channel"),
    )
    index("creatures", "channel_id", "presence")
    index("creatures", "owner_id")
    op.create_table(
        "events",
        sa.Column("id", SERIAL),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("topic", sa.Text),
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.Column("parent_id", sa.BigInteger),
        sa.Column("step", sa.Text),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("facts", sa.Text, nullable=False),
        sa.Column("snapshot", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_events"),
        owner("events", "channel"),
        sqlite_autoincrement=True,
    )
    index("events", "channel_id", "id")
    index("events", "channel_id", "topic", "id")
    index("events", "parent_id")
    op.create_table(
        "notes",
        sa.Column("key", sa.Text),
        sa.Column("value", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_notes"),
    )
