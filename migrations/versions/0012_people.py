"""What each person or service that signed on is called."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table("people", Column("identity", Text, primary_key=True), Column("label", Text, nullable=False))
