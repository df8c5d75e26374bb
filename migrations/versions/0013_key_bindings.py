"""A signature on each key's row. Nothing is signed here: a migration can be run again by whoever edits the database."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("keys", Column("binding", Text))
