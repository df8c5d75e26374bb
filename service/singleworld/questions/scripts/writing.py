"""What every script has: its citation, and a reader of `data.csv` that follows the request."""

import re
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, pass_context

from singleworld.core.version import __version__
from singleworld.data.cells import MISSING
from singleworld.data.dataset import Dataset
from singleworld.data.design import PARTS
from singleworld.formats.table import NUMBER
from singleworld.questions.framework.query import Query
from singleworld.questions.scripts.languages import Language
from singleworld.questions.scripts.plain_files import plain_columns

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")), trim_blocks=True, keep_trailing_newline=True
)
_TEMPLATES.filters |= {
    "id": pass_context(lambda context, name: context["language"].plain(name)),
    "column": pass_context(lambda context, name: context["language"].column(name)),
    "literal": pass_context(lambda context, value: context["language"].literal(value)),
    "setting": pass_context(lambda context, setting: context["language"].setting(setting)),
}
_TEMPLATES.tests["rule"] = lambda setting: isinstance(setting, list)


def script(
    query: Query,
    language: Language,
    template: str,
    variables: Sequence[str],
    ids: Sequence[str] = (),
    data: Dataset | None = None,
    optional: Sequence[str] = (),
    **facts: object,
) -> str:
    """`variables` and `ids` are columns. Of the second, only sameness matters. `data` may allow a shorter reader."""
    design = {part: name for part in PARTS if (name := query.fields.get(part))}
    ids = [*ids, *(name for part, name in design.items() if part == "cluster" and name not in variables)]
    na = [code.lower() for code in query.fields.get("na", ())]
    columns = [*dict.fromkeys([*variables, *query["selected"], *ids, *design.values()])]
    plain = data and plain_columns(query, data, columns, optional)
    text = _TEMPLATES.get_template(f"{template}.{language.name}").render(
        language=language,
        citation=_citation(query, language),
        columns=plain or columns,
        plain=bool(plain),
        optional=optional,
        name_ids=ids,
        selected=query["selected"],
        design=[*design.values()],
        missing=f"^({MISSING})$",
        na=na,
        na_numbers=[float(it.replace(",", ".").replace("\u2212", "-")) for it in na if NUMBER.fullmatch(it)],
        **design,
        **facts,
    )
    return re.sub(r" +$", "", text, flags=re.MULTILINE)


def _citation(query: Query, language: Language) -> list[str]:
    lines = [f"Written by singleworld {__version__} for the graph with the digest", query.graph.digest]
    if stored := query.stored:
        lines.append(f"which is version {stored.version} of the model {language.literal(stored.name)}.")
    return lines
