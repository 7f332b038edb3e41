"""Campaigns, their parties, and the links to both from channels and creatures."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

SERIAL = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "campaigns",
        sa.Column("id", SERIAL),
        sa.Column("server_id", sa.BigInteger, nullable=False),
        sa.Column("data", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_campaigns"),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name="fk_campaigns_server_id", ondelete="CASCADE"
        ),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_campaigns_server_id", "campaigns", ["server_id"])
    op.create_table(
        "people",
        sa.Column("id", sa.BigInteger, autoincrement=False),
        sa.Column("server_id", sa.BigInteger, nullable=False),
        sa.Column("campaign_id", sa.BigInteger, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("owner_id", sa.BigInteger),
        sa.Column("picture", sa.Text, nullable=False),
        sa.Column("data", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_people"),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name="fk_people_server_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name="fk_people_campaign_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_people_campaign_id_key", "people", ["campaign_id", "key"], unique=True)
    op.create_index("ix_people_server_id", "people", ["server_id"])
    op.create_index("ix_people_owner_id", "people", ["owner_id"])
    op.add_column(
        "channels", sa.Column("campaign_id", sa.BigInteger, nullable=False, server_default="0")
    )
    op.add_column("channels", sa.Column("name", sa.Text))
    op.add_column("creatures", sa.Column("keeper_id", sa.BigInteger))
    op.add_column("creatures", sa.Column("person_id", sa.BigInteger))
    op.create_index("ix_creatures_person_id", "creatures", ["person_id"])
