"""A fight's own state, redo, and undo in the bestiary. The stored JSON gains fields and facts."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

SERIAL = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.add_column("channels", sa.Column("data", sa.Text, nullable=False, server_default="{}"))
    op.add_column("channels", sa.Column("board_id", sa.BigInteger))
    op.add_column("channels", sa.Column("board_digest", sa.Text))
    op.add_column("pictures", sa.Column("user_id", sa.BigInteger))
    op.add_column(
        "creatures", sa.Column("sidelined", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("events", sa.Column("undone_at", sa.BigInteger))
    op.add_column("events", sa.Column("fight", sa.Text))
    op.add_column("events", sa.Column("redo", sa.Text))
    op.add_column(
        "monsters", sa.Column("campaign_id", sa.BigInteger, nullable=False, server_default="0")
    )
    op.drop_index("ix_monsters_server_id_key", "monsters")
    op.create_index(
        "ix_monsters_server_id_campaign_id_key",
        "monsters",
        ["server_id", "campaign_id", "key"],
        unique=True,
    )
    op.create_table(
        "monster_changes",
        sa.Column("id", SERIAL),
        sa.Column("server_id", sa.BigInteger, nullable=False),
        sa.Column("campaign_id", sa.BigInteger, nullable=False),
        sa.Column("monster_id", sa.BigInteger, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("picture", sa.Text),
        sa.Column("data", sa.Text),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_monster_changes"),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name="fk_monster_changes_server_id", ondelete="CASCADE"
        ),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "ix_monster_changes_server_id_monster_id", "monster_changes", ["server_id", "monster_id"]
    )
