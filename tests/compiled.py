"""A server compiles its routes, templates and SQL once. Tests make a thousand apps, which share that work."""

from flask import Flask
from jinja2 import BytecodeCache
from sqlalchemy import Dialect
from werkzeug.routing import Rule

_RULES, _TEMPLATES, _STATEMENTS = {}, {}, {}


def share_routes_and_templates():
    Flask.url_rule_class, Flask.jinja_options = _SharedRule, {"bytecode_cache": _SharedTemplates()}


def share_statements(engine):
    engine.update_execution_options(compiled_cache=_SharedStatements())


class _SharedRule(Rule):
    def get_rules(self, map):
        options = self.get_empty_kwargs() | {"methods": sorted(self.methods)}
        yield _RULES.setdefault((self.rule, repr(options), map.strict_slashes, map.merge_slashes), self)

    def bind(self, map, rebind=False):
        if self.map is None:
            super().bind(map)


class _SharedTemplates(BytecodeCache):
    def load_bytecode(self, bucket):
        bucket.code = _TEMPLATES.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        _TEMPLATES[bucket.key, bucket.checksum] = bucket.code


class _SharedStatements:
    """SQLAlchemy's keys hold the dialect, of which each engine has its own."""

    def get(self, key):
        return _STATEMENTS.get(self._for_any_engine(key))

    def __setitem__(self, key, statement):
        _STATEMENTS[self._for_any_engine(key)] = statement

    def _for_any_engine(self, key):
        return tuple(type(part) if isinstance(part, Dialect) else part for part in key)
