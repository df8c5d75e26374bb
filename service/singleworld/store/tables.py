"""The tables as they are today. `migrations/` makes them, and a test holds the two together.

Times and JSON are kept as the very text that was hashed, so that no database can round or reorder them.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)

VERSION_TABLE = "singleworld_version"  # not Alembic's default, which another application may be using

metadata = MetaData()

BREAKS_A_CLAIM = text("accepted_broken <> '[]'")  # a query must spell it the same way to use its index

models = Table(
    "models",
    metadata,
    Column("id", Text, primary_key=True),  # as `lookups.model_id` makes it
    Column("description", Text, nullable=False),
    Column("created_at", Text, nullable=False),
    Column("archived", Boolean, nullable=False),
    Column("latest", Integer, nullable=False),
    Column("latest_claims_hold", Boolean, nullable=False, key="claims_hold"),  # whatever was dropped before
    Column("dropped_claims", Text, nullable=False, server_default="[]"),
    Column("marks", Text, nullable=False, server_default="{}"),
    Column("project", Text, nullable=False, server_default="default"),
    Column("name", Text, nullable=False, server_default=""),
    Column("imports", Text, nullable=False, server_default="[]"),
    Index("models_by_project", "project", "name", unique=True),
)

versions = Table(
    "versions",
    metadata,
    Column("model", Text, ForeignKey("models.id"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("digest", Text, nullable=False),
    Column("message", Text, nullable=False),
    Column("author", Text),
    Column("created_at", Text, nullable=False),
    Column("accepted_broken", Text, nullable=False),
    Column("claims", Text, nullable=False),
    # The large columns come last, so that SQLite reads the others without passing over them.
    Column("graph", Text, nullable=False),
    Column("source", Text),
    Column("warnings", Text, nullable=False, server_default="[]"),
    Index("versions_by_digest", "model", "digest", "version"),
    Index("versions_that_break", "model", "version", sqlite_where=BREAKS_A_CLAIM, postgresql_where=BREAKS_A_CLAIM),
)

events = Table(
    "events",
    metadata,
    Column("model", Text, ForeignKey("models.id"), primary_key=True),
    Column("sequence", Integer, primary_key=True),
    Column("type", Text, nullable=False),
    Column("author", Text),
    Column("at", Text, nullable=False),
    Column("previous", Text),
    Column("hash", Text, nullable=False),
    Column("payload", Text, nullable=False),
)

aliases = Table(
    "aliases",
    metadata,
    Column("model", Text, ForeignKey("models.id"), primary_key=True),
    Column("alias", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("locked", Boolean, nullable=False),
)

reviews = Table(
    "reviews",
    metadata,
    Column("model", Text, ForeignKey("models.id"), primary_key=True),
    Column("sequence", Integer, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("verdict", Text, nullable=False),
    Column("comment", Text, nullable=False),
    Column("author", Text),
    Column("created_at", Text, nullable=False),
    Index("reviews_by_version", "model", "version", "sequence"),
)

labels = Table(
    "labels",
    metadata,
    Column("model", Text, ForeignKey("models.id"), primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("subject", Text, primary_key=True),
    Column("sequence", Integer, primary_key=True),
    sqlite_with_rowid=False,
)

introductions = Table(
    "introductions",
    metadata,
    Column("model", Text, ForeignKey("models.id"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("added", Text, nullable=False),
    Column("since", Text, nullable=False),
)

seals = Table(
    "seals",
    metadata,
    Column("model", Text, ForeignKey("models.id"), primary_key=True),
    Column("run", Integer, primary_key=True),
    Column("sequence", Integer, primary_key=True),
    Column("token", Text, nullable=False),
)

outlines = Table(
    "outlines",
    metadata,
    Column("model", Text, ForeignKey("models.id"), primary_key=True),
    Column("content", Text, nullable=False),
)

signers = Table("signers", metadata, Column("key_id", Text, primary_key=True))

keys = Table(
    "keys",
    metadata,
    Column("name", Text, primary_key=True),
    Column("hash", Text, nullable=False, unique=True),
    Column("role", Text, nullable=False),
    Column("created_at", Text, nullable=False),
    Column("revoked_at", Text),
    Column("projects", Text),  # a JSON list, or null for all
    Column("binding", Text),  # the signing key's signature on the row
)

key_changes = Table(
    "key_changes",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("at", Text, nullable=False),
    Column("author", Text),
    Column("via", Text, nullable=False),
    Column("action", Text, nullable=False),
    Column("key", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("projects", Text),
)

people = Table(
    "people",
    metadata,
    Column("identity", Text, primary_key=True),  # a hash of the provider's issuer and subject
    Column("label", Text, nullable=False),
)

answers = Table(
    "answers",
    metadata,
    Column("key", Text, primary_key=True),
    Column("created_at", Text, nullable=False),
    Column("weight", Integer, nullable=False),
    Column("checksum", Text, nullable=False),
    Column("media_type", Text, nullable=False),
    Column("content", LargeBinary, nullable=False),
)

outcomes = Table(
    "outcomes",
    metadata,
    Column("key", Text, primary_key=True),
    Column("request", Text, nullable=False),
    Column("expires_at", BigInteger, nullable=False),  # Unix time
    Column("etag", Text, nullable=False),
    Column("created", Boolean, nullable=False),
    Column("location", Text),
    Column("content", LargeBinary, nullable=False),
    Column("checksum", Text, nullable=False, server_default=""),
    Index("outcomes_by_expiry", "expires_at"),
)

_SERIAL = BigInteger().with_variant(Integer, "sqlite")

feed = Table(
    "feed",
    metadata,
    Column("place", _SERIAL, primary_key=True),
    Column("token", Text, nullable=False, unique=True),
    Column("project", Text, nullable=False),
    Column("model", Text, nullable=False),
    Column("first", Integer, nullable=False),
    Column("last", Integer, nullable=False),
    Column("imported", Boolean, nullable=False),
    Index("feed_by_project", "project", "place"),
)

webhooks = Table(
    "webhooks",
    metadata,
    Column("id", Text, primary_key=True),
    Column("project", Text, nullable=False),
    Column("url", Text, nullable=False),
    Column("only_broken", Boolean, nullable=False),
    Column("secret", Text, nullable=False),
    Column("author", Text),
    Column("created_at", Text, nullable=False),
    Column("leased_until", Double, nullable=False, server_default="0"),  # Unix time
    Column("lost", BigInteger, nullable=False, server_default="0"),
    Column("delivered_at", Text),
    Column("failed_at", Text),
    Column("failure", Text),
    Index("webhooks_by_project", "project"),
)

outbox = Table(
    "outbox",
    metadata,
    Column("number", _SERIAL, primary_key=True),
    Column("id", Text, nullable=False),
    Column("webhook", Text, ForeignKey("webhooks.id", ondelete="CASCADE"), nullable=False),
    Column("model", Text, nullable=False),
    Column("sequence", Integer, nullable=False),
    Column("imported", Boolean, nullable=False),
    Column("created_at", Text, nullable=False),
    Column("due", Double, nullable=False),  # Unix time
    Column("attempts", Integer, nullable=False, server_default="0"),
    Column("failure", Text),
    Index("outbox_by_due", "webhook", "due", "number"),
)
