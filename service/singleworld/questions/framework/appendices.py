"""What the questions share whose answers can be written as a paper's appendix."""

from dataclasses import dataclass
from functools import partial

from singleworld.formats.documents import DOCUMENT_TYPES, write_document
from singleworld.questions.framework.certainty import Verdict, hinge_lines
from singleworld.questions.framework.query import Query
from singleworld.questions.wording.protocol import Emulation


@dataclass(frozen=True)
class CourseAnswer(Verdict):
    def emulation(self, query: Query) -> Emulation:
        raise NotImplementedError

    def disputes(self, query: Query) -> list[str]:
        """Like `dispute_lines`, for an appendix."""
        if self.certainty == "depends":
            return [*map(str, hinge_lines(self.hinges, bool(self.more_hinges)))]
        return ["That holds whichever of the disputed edges are real."] if query.graph.disputes else []

    def file(self, query: Query, format_name: str) -> bytes:
        if format_name not in DOCUMENT_TYPES:
            return super().file(query, format_name)
        from singleworld.questions.wording.appendix import appendix

        return write_document(appendix(self.emulation(query), partial(self.figure, query)), format_name)
