"""The routes that explain a history: diffs, provenance and reports."""

from flask import Response
from marshmallow import Schema

from singleworld.api.asking import VERSION_PATH, file_headers
from singleworld.api.operation import Call, Routes, json_reply
from singleworld.core.validation import Choice, Flag, Text
from singleworld.formats.documents import DOCUMENT_TYPES, content_type, write_document
from singleworld.formats.writing import WRITERS, write
from singleworld.questions.framework.parts import VersionReference
from singleworld.versioning.diff import Diff
from singleworld.versioning.provenance import VersionProvenance

routes = Routes("Models")

ComparedVersions = Schema.from_dict(
    {
        "from": Text("A number, an alias or `latest`. Defaults to the version before `to`, or to 1.", longest=100),
        "to": Text("A number, an alias or `latest`.", longest=100, load_default="latest"),
    },
    name="ComparedVersions",
)


class DiffRequest(ComparedVersions):  # type: ignore[valid-type, misc]
    format = Choice("`svg` gives the drawing in place of JSON.", ["json", "svg"])


class VerifyRequest(Schema):
    verify = Flag("Verify the whole history, however long it is.", default=False)


class ReportRequest(VerifyRequest):
    format = Choice("`html` is one file that needs no other, and `docx` is for Word.", [*DOCUMENT_TYPES])


@routes.add(
    "GET",
    "/v1/models/{name}/diff",
    "reader",
    request=DiffRequest,
    example={"from": "1", "to": "latest"},
    answer=Diff,
    media_types=(WRITERS["svg"].media_type,),
    problems=("too-complex",),
)
def get_diff(call: Call) -> Response:
    """Compare two versions.

    The assumptions made and dropped, the claims that changed, and every edit of the graph. Either may be the earlier.
    """
    if call.fields["format"] == "svg":
        return draw_diff(call)
    return json_reply(call.project.histories.diff(*_compared(call)))


@routes.add(
    "GET",
    "/v1/models/{name}/diff/drawing",
    "reader",
    request=ComparedVersions,
    media_types=(WRITERS["svg"].media_type,),
    problems=("too-complex",),
)
def draw_diff(call: Call) -> Response:
    """Draw two versions in one.

    SVG that shows what was added and removed.
    """
    picture = call.project.histories.diff_picture(*_compared(call))
    return Response(write(picture, "svg"), mimetype=WRITERS["svg"].media_type)


def _compared(call: Call) -> tuple[VersionReference, VersionReference]:
    return call.project.histories.compared(call.path["name"], call.fields.get("from"), call.fields["to"])


@routes.add(
    "GET",
    f"{VERSION_PATH}/provenance",
    "reader",
    answer=VersionProvenance,
    problems=("too-complex",),
)
def get_provenance(call: Call) -> Response:
    """Which version introduced each node and edge?

    One that was removed and later put back counts from its return.
    """
    key = call.project.models.resolve(call.path["name"], call.path["version"])
    return json_reply(call.project.histories.provenance(key))


@routes.add(
    "GET",
    f"{VERSION_PATH}/report",
    "reader",
    request=ReportRequest,
    media_types=(*DOCUMENT_TYPES.values(),),
    problems=("too-complex",),
    whole_history=True,
)
def get_report(call: Call) -> Response:
    """Write a protocol's appendix.

    The assumptions and rationales, each claim's verdict, formula and fragilities, the accepted breaks, the reviews,
    the aliases and the head hash to cite. A study over time also gets its protocol and a methods paragraph.
    """
    key = call.project.models.resolve(call.path["name"], call.path["version"])
    document, format_name = call.project.histories.report(key, call.fields["verify"]), call.fields["format"]
    kind = content_type(DOCUMENT_TYPES[format_name])
    headers = file_headers(kind, f"{key.name}-{key.version}")
    return Response(write_document(document, format_name), headers=headers, content_type=kind)
