"""The log of changes to keys. It starts with what their own times tell, which only the command could have done."""

from pathlib import Path

from alembic import op
from alembic.util import load_python_file
from sqlalchemy import Column, Integer, Text

revision = "0009"
down_revision = "0008"

triggers = load_python_file(Path(__file__).parents[1], "triggers.py")


def upgrade() -> None:
    op.create_table(
        "key_changes",
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("at", Text, nullable=False),
        Column("author", Text),
        Column("via", Text, nullable=False),
        Column("action", Text, nullable=False),
        Column("key", Text, nullable=False),
        Column("role", Text, nullable=False),
        Column("projects", Text),
    )
    op.execute(
        "INSERT INTO key_changes "
        "SELECT row_number() OVER (ORDER BY at, action, name), at, NULL, 'command', action, name, role, projects FROM ("
        "SELECT created_at AS at, 'created' AS action, name, role, projects FROM keys UNION ALL "
        "SELECT revoked_at, 'revoked', name, role, projects FROM keys WHERE revoked_at IS NOT NULL) AS earlier"
    )
    triggers.append_only("key_changes")
