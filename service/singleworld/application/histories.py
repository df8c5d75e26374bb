"""What takes in a whole history: verifying, exporting and importing it, and explaining a version by it."""

from collections.abc import Callable, Iterator
from contextlib import closing

from singleworld.application.conditions import Conditions, created
from singleworld.application.models import described, is_move, whole_version
from singleworld.application.showing import shown_events, shown_reviews, shown_versions
from singleworld.core.problems import Problem, attempt
from singleworld.formats.picture import Picture
from singleworld.formats.prose import Section
from singleworld.graph import CompiledGraph
from singleworld.questions.framework.parts import VersionReference
from singleworld.store.idempotency import Outcome
from singleworld.store.model_reader import ModelReader
from singleworld.store.model_writer import ModelWriter
from singleworld.store.models import ModelStore
from singleworld.store.rights import route_in
from singleworld.store.staging import Staged
from singleworld.versioning.audit import Proof, Verification, audit
from singleworld.versioning.diff import Diff, Side, diff, union_picture
from singleworld.versioning.disputes import Disputes, DisputeStep, steps
from singleworld.versioning.export import write_export
from singleworld.versioning.export_audit import audit_export
from singleworld.versioning.model import Model
from singleworld.versioning.moves import Alike
from singleworld.versioning.provenance import Provenance, VersionProvenance
from singleworld.versioning.report import ReportFacts, report
from singleworld.versioning.seals import Author
from singleworld.versioning.spot_check import Findings, spot_check
from singleworld.versioning.unchecked import altered, checked_graph

_VERIFIED_UNASKED = 1000  # events; a longer chain would slow every report and every visit to its page
_MOST_ALIKE = 50


class Histories:
    def __init__(
        self, store: ModelStore, graph_of: Callable[[VersionReference], CompiledGraph], public_url: str
    ) -> None:
        self._store = store
        self._graph_of = graph_of  # through the cache
        self._public_url = public_url.rstrip("/")

    def is_short(self, name: str) -> bool:
        with self._store.reading(name) as model:
            return _is_short(model)

    def verify(self, name: str, cited: str | None = None, receipt: str | None = None) -> Verification:
        with self._store.reading(name) as model:
            return self._audit(model, cited, receipt)

    def _audit(self, model: ModelReader, cited: str | None = None, receipt: str | None = None) -> Verification:
        return audit(model.history(), cited, Proof(self._store.keyring.trusted, model.project, receipt))

    def export(self, name: str) -> bytes:
        with self._store.reading(name) as model:
            return write_export(model.history(), self._store.keyring.trusted.published())

    def import_export(self, content: bytes, author: Author, conditions: Conditions) -> Outcome:
        """All or nothing. Its record is no event, so the head stays the same."""

        def fill(model: ModelWriter) -> Outcome:
            model.add_staged(staged)
            model.seals.seal_imported(author.name, author.authenticated)
            return created(described(model), model.name)

        with closing(Staged()) as staged:
            audited = audit_export(content, keep=staged.add)
            if fault := audited.verification.fault:
                raise Problem("damaged-history", f"The export is damaged, and nothing was imported. {fault.message}")
            # The name is part of the chain, so its owner cannot change its case.
            stored = audited.imported(content, author.name)
            return self._store.create(stored, conditions.idempotency, conditions.require, fill, own_case=False)

    def compared(self, name: str, old: str | None, new: str) -> tuple[VersionReference, VersionReference]:
        """Without `old`, the version before `new`."""
        later = self._store.resolve(name, new)
        return self._store.resolve(name, str(max(later.version - 1, 1)) if old is None else old), later

    def diff(self, old: VersionReference, new: VersionReference) -> Diff:
        keys = old, new
        graphs = [*map(self._graph_of, keys)]
        with self._store.reading(new.name) as model:
            versions = shown_versions(model, *(model.version(key.version) for key in keys))
            provenances = [_provenance(model, key) for key in keys]
            disputes = _dispute_steps(model, *sorted(key.version for key in keys))
        before, after = map(Side, keys, graphs, versions, provenances)
        return diff(before, after, disputes)

    def diff_picture(self, old: VersionReference, new: VersionReference) -> Picture:
        title = f"Changes to {new.name} from version {old.version} to version {new.version}"
        return union_picture(self._graph_of(old), self._graph_of(new), title)

    def provenance(self, key: VersionReference) -> VersionProvenance:
        with self._store.reading(key.name) as model:
            return VersionProvenance(**vars(key), **vars(_provenance(model, key)))

    def report(self, key: VersionReference, verify: bool = False) -> Section:
        """A long history is verified as a whole only on request."""
        graph = attempt(self._graph_of, key)
        with self._store.reading(key.name) as model:  # one moment, so that the head covers all that is shown
            whole, evidence = described(model), model.evidence(key.version)
            breaking, reviews = model.breaking_versions(key.version), model.reviews(key.version)
            found: Verification | Findings
            if verify := verify or _is_short(model):
                found = self._audit(model)
            else:
                found = spot_check(evidence, model.seals, whole, model.version(key.version), breaking, reviews)
            version = whole_version(model, key)
            if isinstance(graph, Problem):  # a damaged history still has its report, which says so
                if not found.fault:
                    raise graph
                graph = version.compiled()
            facts = ReportFacts(
                service_url=self._public_url,
                page=route_in(model.project, f"/models/{model.name}"),
                model=whole,
                version=version,
                graph=graph,
                provenance=_provenance(model, key),
                breaking_versions=shown_versions(model, *breaking),
                claim_changes=[*evidence.claim_changes()],
                dispute_steps=[] if found.fault else _dispute_steps(model, 0, key.version),
                reviews=shown_reviews(model, *reviews),
                alike=[] if found.fault else [*_alike(model, whole, key.version, verify)],
                fault=found.fault,
                signing=found.signing,
                is_wholly_verified=verify,
            )
        if facts.model.head is None:
            raise altered(key.name)
        return report(facts)


def _is_short(model: ModelReader) -> bool:
    sequence = model.head().sequence
    return not isinstance(sequence, int) or sequence <= _VERIFIED_UNASKED  # SQLite lets tampering put anything there


def _alike(model: ModelReader, whole: Model, last: int, is_verified: bool) -> Iterator[Alike]:
    """Each is checked as its own report would be, so that nothing is printed that the events do not bear out."""
    for number in range(last - 1, 0, -1)[:_MOST_ALIKE]:
        if attempt(is_move, model, number + 1) is not True:
            return
        version, reviews = model.version(number), model.reviews(number)
        if not is_verified:
            breaking = model.breaking_versions(number)
            if spot_check(model.evidence(number), model.seals, whole, version, breaking, reviews).fault:
                return
        yield Alike(shown_versions(model, version)[0], shown_reviews(model, *reviews))


def _dispute_steps(model: ModelReader, after: int, last: int) -> list[DisputeStep]:
    """Each graph is held to its event's digest, which a seal covers."""
    if not (events := model.dispute_changes(after, last)):
        return []
    added = [it.payload for it in events]
    graphs = (checked_graph(model.name, model.version(it.version).graph, it.digest) for it in added)
    return [
        *steps(Disputes(model.graph(after) if after else None), zip(shown_events(model, *events), graphs, strict=True))
    ]


def _provenance(model: ModelReader, key: VersionReference) -> Provenance:
    return model.tracer(key.version).provenance()
