"""Seals. Nothing is signed here: a migration can be run again by whoever edits the database."""

from pathlib import Path

from alembic import op
from alembic.util import load_python_file
from sqlalchemy import Column, ForeignKey, Integer, Text

revision = "0010"
down_revision = "0009"

triggers = load_python_file(Path(__file__).parents[1], "triggers.py")


def upgrade() -> None:
    op.create_table(
        "seals",
        Column("model", Text, ForeignKey("models.id"), primary_key=True),
        Column("run", Integer, primary_key=True),
        Column("sequence", Integer, primary_key=True),
        Column("token", Text, nullable=False),
    )
    triggers.append_only("seals")
    op.create_table(
        "outlines",
        Column("model", Text, ForeignKey("models.id"), primary_key=True),
        Column("content", Text, nullable=False),
    )
    op.create_table("signers", Column("key_id", Text, primary_key=True))
    op.add_column("outcomes", Column("checksum", Text, nullable=False, server_default=""))
