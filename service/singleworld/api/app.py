"""The Flask app. A request goes straight through: bytes, fields, view, bytes."""

from functools import partial

from flask import Flask, Response, g, request

from singleworld.api.access import admitted, guard_path, keep_private
from singleworld.api.bodies import read_fields
from singleworld.api.cors import allow_origins, read_origins
from singleworld.api.docs import docs
from singleworld.api.errors import problem_reply
from singleworld.api.observing import observed
from singleworld.api.operation import Call, Operation
from singleworld.api.prefix import under_prefix
from singleworld.api.repeats import Repeating
from singleworld.api.routes import OPERATIONS
from singleworld.application.access import author, refuse_mistyped
from singleworld.application.service import Service
from singleworld.core.validation import load, private_fields


def create_app(service: Service) -> Flask:
    app = Flask("singleworld", static_folder=None)
    app.url_map.strict_slashes = False
    app.url_map.merge_slashes = False
    app.config.update(MAX_FORM_MEMORY_SIZE=None, MAX_FORM_PARTS=service.settings.max_nodes)
    app.wsgi_app = under_prefix(app.wsgi_app, service.settings.path_prefix)  # type: ignore[method-assign,assignment]
    app.wsgi_app = observed(Repeating(app.wsgi_app, service))  # type: ignore[method-assign,assignment]
    allow_origins(app, read_origins(service.settings.cors_origins))
    app.before_request(partial(guard_path, service))
    if service.login:
        app.after_request(keep_private)
    app.register_error_handler(Exception, problem_reply)
    for operation in OPERATIONS:
        rule = operation.path.replace("{", "<").replace("}", ">")
        app.add_url_rule(rule, operation.id, partial(_dispatch, service, operation), methods=[operation.method])
    app.register_blueprint(docs)
    return app


def _dispatch(service: Service, operation: Operation, /, **path: str) -> Response:
    takes_data = bool(private_fields(operation.request))
    with admitted(service, operation.role, operation.scope, operation.whole_history, takes_data) as project:
        fields = {} if operation.body else read_fields(operation.request)
        if not operation.validates_itself:
            fields = load(operation.request, fields)
        caller = g.get("caller")
        if not operation.cached:
            refuse_mistyped(caller, project.name, service.project_names)
        return operation.view(
            Call(service, project, request, fields, path, author(caller, fields.get("author")), caller)
        )
