"""The routes by which other systems hear of events: the feed, and webhooks."""

import logging
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import urlsplit

from flask import Response
from marshmallow import Schema

from singleworld.api.access import named_project
from singleworld.api.operation import Call, Routes, json_reply
from singleworld.api.paging import PageRequest
from singleworld.application.access import projects_of
from singleworld.application.feed import FeedPage
from singleworld.core.shapes import doc
from singleworld.core.validation import Flag, Text
from singleworld.store.feed import START
from singleworld.store.webhooks import NewWebhook, WaitingMessage, Webhook

routes = Routes("Events")
log = logging.getLogger(__name__)
log.setLevel(logging.INFO)

_UNSTORED = {"Cache-Control": "no-store"}


class FeedRequest(PageRequest):
    after = Text("The `cursor` of the page before.", longest=100, load_default=START)
    project = Text("Only this project's events. By default, those of all the caller's projects.", longest=100)


class WebhookRequest(Schema):
    url = Text("Where to send events. SINGLEWORLD_WEBHOOK_HOSTS must allow its host.", longest=2000, required=True)
    only_broken = Flag("Send only the events that break a claim.", default=False)


@dataclass(frozen=True)
class WebhookList:
    items: Annotated[list[Webhook], doc("Oldest first.")]


@dataclass(frozen=True)
class WaitingList:
    items: Annotated[list[WaitingMessage], doc("Oldest first.")]


@routes.add("GET", "/v1/events", "reader", scope="any", request=FeedRequest, answer=FeedPage)
def list_events(call: Call) -> Response:
    """Follow the feed.

    Every event of the caller's projects, once and in order. Keep the `cursor`, and ask again with it as `after`.
    """
    projects = [call.project.name] if named_project() else projects_of(call.caller, "reader")
    return json_reply(call.service.feed.page(projects, call.fields["after"], call.fields["limit"]), headers=_UNSTORED)


@routes.add(
    "POST",
    "/v1/webhooks",
    "admin",
    request=WebhookRequest,
    example={"url": "https://hooks.example.org/singleworld", "only_broken": True},
    answer=NewWebhook,
    statuses={201: "The webhook, with its secret."},
    problems=("name-taken",),
)
def add_webhook(call: Call) -> Response:
    """Add a webhook.

    From now on the project's events are sent to the URL, signed as Standard Webhooks lays down.
    """
    url = call.service.destinations.checked(call.fields["url"])
    added = call.project.webhooks.add(str(url), call.fields["only_broken"], call.author)
    _log_change(call, "added", added)
    return json_reply(added, 201, _UNSTORED)


@routes.add("GET", "/v1/webhooks", "admin", answer=WebhookList)
def list_webhooks(call: Call) -> Response:
    """List the webhooks.

    Each with its last delivery and its last failure, and without its secret.
    """
    return json_reply(WebhookList(call.project.webhooks.all()), headers=_UNSTORED)


@routes.add("GET", "/v1/webhooks/{webhook}/outbox", "admin", request=PageRequest, answer=WaitingList)
def list_outbox(call: Call) -> Response:
    """List a webhook's waiting messages.

    The oldest of those that are yet to be delivered, each with its last failure and its next attempt.
    """
    waiting = call.project.webhooks.waiting(call.path["webhook"], call.fields["limit"])
    return json_reply(WaitingList(waiting), headers=_UNSTORED)


@routes.add("DELETE", "/v1/webhooks/{webhook}", "admin", answer=Webhook, statuses={200: "The webhook as it was."})
def remove_webhook(call: Call) -> Response:
    """Remove a webhook.

    Its waiting messages are not sent.
    """
    removed = call.project.webhooks.remove(call.path["webhook"])
    _log_change(call, "removed", removed)
    return json_reply(removed)


def _log_change(call: Call, action: str, webhook: Webhook) -> None:
    """Without the URL's path, which may be a secret."""
    by, host = f" by {call.author}" * bool(call.author), urlsplit(webhook.url).netloc
    log.info("Webhook %s %s%s: from %s to %s", webhook.id, action, by, webhook.project, host)
