"""The record of each model's imports. Those of earlier releases left none, and cannot be told from other models."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("models", Column("imports", Text, nullable=False, server_default="[]"))
