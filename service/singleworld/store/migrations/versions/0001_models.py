"""Models, their versions and their events."""

from alembic import op
from sqlalchemy import Boolean, Column, ForeignKey, Integer, Text

from singleworld.store.triggers import append_only

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "models",
        Column("name", Text, primary_key=True),
        Column("description", Text, nullable=False),
        Column("created_at", Text, nullable=False),
        Column("archived", Boolean, nullable=False),
        Column("latest", Integer, nullable=False),
    )
    op.create_table(
        "versions",
        Column("model", Text, ForeignKey("models.name"), primary_key=True),
        Column("version", Integer, primary_key=True),
        Column("digest", Text, nullable=False),
        Column("message", Text, nullable=False),
        Column("author", Text),
        Column("created_at", Text, nullable=False),
        Column("graph", Text, nullable=False),
        Column("source", Text),
    )
    op.create_table(
        "events",
        Column("model", Text, ForeignKey("models.name"), primary_key=True),
        Column("sequence", Integer, primary_key=True),
        Column("type", Text, nullable=False),
        Column("author", Text),
        Column("at", Text, nullable=False),
        Column("previous", Text),
        Column("hash", Text, nullable=False),
        Column("payload", Text, nullable=False),
    )
    append_only("versions")
    append_only("events")
