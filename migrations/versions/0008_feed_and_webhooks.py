"""The feed, which starts with the stored histories, one after another; webhooks and their outbox."""

import secrets

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Integer, Text, insert, text

revision = "0008"
down_revision = "0007"

_SERIAL = BigInteger().with_variant(Integer, "sqlite")
# The bounds pass over what tampering may have left in SQLite.
_HISTORIES = """
SELECT project, id AS model, MAX(sequence) AS last FROM models JOIN events ON model = id
WHERE sequence BETWEEN 1 AND 2147483647 GROUP BY project, id, created_at ORDER BY created_at, id
"""
_PLACE = """
CREATE FUNCTION singleworld_place_in_feed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(TG_RELID::integer, 0);
    UPDATE feed SET place = DEFAULT WHERE place = NEW.place;
    RETURN NULL;
END $$
"""
_AT_COMMIT = """
CREATE CONSTRAINT TRIGGER place_at_commit AFTER INSERT ON feed DEFERRABLE INITIALLY DEFERRED
FOR EACH ROW EXECUTE FUNCTION singleworld_place_in_feed()
"""


def upgrade() -> None:
    feed = op.create_table(
        "feed",
        Column("place", _SERIAL, primary_key=True),
        Column("token", Text, nullable=False, unique=True),
        Column("project", Text, nullable=False),
        Column("model", Text, nullable=False),
        Column("first", Integer, nullable=False),
        Column("last", Integer, nullable=False),
        Column("imported", Boolean, nullable=False),
    )
    op.create_index("feed_by_project", "feed", ["project", "place"])
    connection = op.get_bind()
    for history in connection.execute(text(_HISTORIES)).mappings().all():
        connection.execute(insert(feed).values(token=secrets.token_hex(12), first=1, imported=False, **history))
    if connection.dialect.name == "postgresql":
        op.execute(_PLACE)
        op.execute(_AT_COMMIT)
    op.create_table(
        "webhooks",
        Column("id", Text, primary_key=True),
        Column("project", Text, nullable=False),
        Column("url", Text, nullable=False),
        Column("only_broken", Boolean, nullable=False),
        Column("secret", Text, nullable=False),
        Column("author", Text),
        Column("created_at", Text, nullable=False),
        Column("leased_until", Double, nullable=False, server_default="0"),
        Column("lost", BigInteger, nullable=False, server_default="0"),
        Column("delivered_at", Text),
        Column("failed_at", Text),
        Column("failure", Text),
    )
    op.create_index("webhooks_by_project", "webhooks", ["project"])
    op.create_table(
        "outbox",
        Column("number", _SERIAL, primary_key=True),
        Column("id", Text, nullable=False),
        Column("webhook", Text, ForeignKey("webhooks.id", ondelete="CASCADE"), nullable=False),
        Column("model", Text, nullable=False),
        Column("sequence", Integer, nullable=False),
        Column("imported", Boolean, nullable=False),
        Column("created_at", Text, nullable=False),
        Column("due", Double, nullable=False),
        Column("attempts", Integer, nullable=False, server_default="0"),
        Column("failure", Text),
    )
    op.create_index("outbox_by_due", "outbox", ["webhook", "due", "number"])
