"""Signing in and out. These pages exist only when a login is set up."""

from typing import TYPE_CHECKING
from urllib.parse import quote, urlencode

from flask import Blueprint, make_response, redirect, render_template, request
from werkzeug import Response

from singleworld.api.access import require_own_page

if TYPE_CHECKING:
    from singleworld.application.sign_on.login import Cookie, Login

_LONGEST_RETURN = 2000  # it travels in a cookie


def login_pages(login: "Login") -> Blueprint:
    pages = Blueprint("sign_on", __name__, url_prefix="/sign-on")

    @pages.app_template_global()
    def sign_in_url() -> str:
        """At the public address, since the provider sends the browser back there, where its cookie must be."""
        here = f"{quote(request.path)}?{urlencode([*request.args.items(multi=True)])}".removesuffix("?")
        return f"{login.url}/sign-on/start?{urlencode({'next': _own_page(here)})}"

    @pages.get("/start")
    def start() -> Response:
        url, attempt = login.begin(_own_page(request.args.get("next", "/")))
        return _with_cookie(redirect(url, 303), login.attempt, attempt)

    @pages.get("/callback")
    def callback() -> Response:
        page, session = login.finish(request.cookies.get(login.attempt.name, ""), request.args.to_dict())
        reply = _with_cookie(redirect(login.url + page, 303), login.session, session)
        return _with_cookie(reply, login.attempt, "")

    @pages.post("/out")
    def sign_out() -> Response:
        require_own_page(login)
        return _with_cookie(redirect(f"{request.script_root}/sign-on/out", 303), login.session, "")

    @pages.get("/out")
    def signed_out() -> Response:
        if login.session.read(request.cookies.get(login.session.name, "")):
            return redirect(f"{login.url}/", 303)
        return make_response(render_template("signed_out.html", provider_exit=login.provider_exit()))

    return pages


def _own_page(path: str) -> str:
    """A path to put after the service's own address. For anything else, the front page."""
    is_plain = path.isascii() and path.isprintable() and len(path) <= _LONGEST_RETURN
    leaves = "\\" in path or ".." in path.partition("?")[0].lower().replace("%2e", ".").split("/")
    return path if is_plain and path.startswith("/") and not path.startswith(("//", "/sign-on")) and not leaves else "/"


def _with_cookie(reply: Response, cookie: "Cookie", value: str) -> Response:
    """An empty value removes it. Lax, because the browser comes back from the provider's site."""
    seconds = cookie.seconds if value else 0
    reply.set_cookie(cookie.name, value, seconds, path=cookie.path, secure=cookie.secure, httponly=True, samesite="Lax")
    return reply
