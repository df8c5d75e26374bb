"""Projects. What is stored moves to `default`, where a model's id is its name, so no row of a history changes."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.execute("ALTER TABLE models RENAME COLUMN name TO id")
    op.add_column("models", Column("project", Text, nullable=False, server_default="default"))
    op.add_column("models", Column("name", Text, nullable=False, server_default=""))
    op.execute("UPDATE models SET name = id")
    op.create_index("models_by_project", "models", ["project", "name"], unique=True)
    op.add_column("keys", Column("projects", Text))
