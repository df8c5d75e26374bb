"""What one process holds: its settings, its store and its caches. All wiring is here."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from singleworld.application.asking import Asking, Caches
from singleworld.application.destinations import Destinations
from singleworld.application.editing import Editor
from singleworld.application.feed import Feed
from singleworld.application.histories import Histories
from singleworld.application.lane import Lane
from singleworld.application.models import Models
from singleworld.application.shares import Shares
from singleworld.application.sign_on.options import Grants, granted_projects, read_grants
from singleworld.core.settings import Settings
from singleworld.store.answers import SharedCache
from singleworld.store.borrowers import Borrowers
from singleworld.store.database import Database
from singleworld.store.keys import Keys
from singleworld.store.models import ModelStore
from singleworld.store.people import People
from singleworld.store.projects import ProjectNames
from singleworld.store.signers import Signer
from singleworld.store.webhooks import Webhooks

if TYPE_CHECKING:
    from singleworld.application.sign_on.callers import Callers
    from singleworld.application.sign_on.login import Login


@dataclass(frozen=True)
class Project:
    """The only way to what is stored or cached, and it reaches one project's alone."""

    name: str
    models: Models
    editor: Editor
    asking: Asking
    histories: Histories
    webhooks: Webhooks


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings.database_url, settings.threads + settings.long_requests)
        self.lane = Lane(settings, Borrowers(self.database).include_this_thread)
        self.uploads = Shares(2 * settings.buffer_bytes, "large uploads")
        self._signer = Signer(self.database, settings.signing_key_file)
        self.keyring = self._signer.keyring
        self.keys = Keys(self.database, self.keyring)
        grants = read_grants(settings) or {}
        self.project_names = ProjectNames(self.database, granted_projects(grants))
        self.caches = Caches(settings, SharedCache(self.database, self.keyring, settings.shared_cache_bytes))
        self.feed = Feed(self.database, lambda project: self.project(project).models)
        self.destinations = Destinations(settings.webhook_hosts)
        self.sign_on, self.login = _sign_on(settings, grants, self.database)
        self.project = lru_cache(1024)(self._project)

    def prepare(self) -> str | None:
        """What a start does: migrates, and makes the signing key if need be. Returns a warning, if any."""
        self.database.migrate()
        return self._signer.start()

    def _project(self, name: str) -> Project:
        store = ModelStore(self.database, self.keyring, name)
        models = Models(store)
        asking = Asking(self.caches, name, models.graph)
        histories = Histories(store, asking.graph, self.settings.public_url)
        return Project(name, models, Editor(store), asking, histories, Webhooks(self.database, name))


def _sign_on(settings: Settings, grants: Grants, database: Database) -> "tuple[Callers | None, Login | None]":
    if not grants:
        return None, None
    from singleworld.application.sign_on.callers import Callers  # these load Authlib and requests
    from singleworld.application.sign_on.login import Login

    callers = Callers(settings, grants, People(database))
    return callers, Login(settings, callers) if settings.oidc_client_id else None
