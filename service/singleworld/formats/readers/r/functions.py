"""What R's functions do with a graph. One that is not listed here may return any other graph."""

from singleworld.core.patterns import regex
from singleworld.formats.readers.r.parser import Node

# These return their first argument, at most with a layout or further columns.
_KEEPS = regex(
    r"tidy_dagitty|as_tidy_dagitty|graphLayout|pull_dag|node_\w+|dag_paths|dag_adjustment_sets|dag_label"
    r"|activate_collider_paths|lavaanToGraph|mutate|arrange|left_join|group_by|ungroup"
    r"|\(|invisible|return|print|identity|suppressWarnings|suppressMessages|as\.character|trimws"
)
# These ask a question of a graph, so their first argument must be one.
_ANALYSES = regex(
    r"ggdag\w*|drawdag|adjustmentSets|isAdjustmentSet|impliedConditionalIndependencies|instrumentalVariables"
    r"|localTests|dseparated|dconnected|simulateSEM|simulateLogistic"
)
_LOOKS = regex(
    r"(?i:.*(?:plot|draw).*)|geom_\w+|\+|in|cat|summary|str|names|edges|paths|parents|children|ancestors|descendants"
    r"|coordinates|exposures|outcomes|latents|adjustedNodes|isAcyclic|export_svg|ggsave|saveRDS|writeLines"
)
_EDGE_COLUMNS = ("name", "to", "direction")


def keeps(call: Node) -> bool:
    return bool(_KEEPS.fullmatch(call.text)) and not any(key in _EDGE_COLUMNS for key, _ in call.arguments)


def analyses(call: Node) -> bool:
    return bool(_ANALYSES.fullmatch(call.text))


def only_looks(call: Node) -> bool:
    return analyses(call) or bool(_LOOKS.fullmatch(call.text))


def runs_other_code(call: Node) -> bool:
    parses = call.text == "eval" and any(node.calls("parse", "str2lang", "str2expression") for node in call.walk())
    return parses or call.text in ("source", "sys.source")


def argument(call: Node, position: int, *keys: str) -> Node | None:
    """An argument by one of its names, or else by its position among those without a name."""
    unnamed = [node for key, node in call.arguments if not key]
    by_position = unnamed[position] if position < len(unnamed) else None
    return next((node for key, node in call.arguments if key in keys), by_position)
