"""The Flask app, with the checks that keep other sites away from a store."""

import ipaddress
import secrets
from collections.abc import Collection
from contextlib import suppress
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

from ..collection.graph.entities import entity_record
from ..collection.graph.lookup import Lookup, UnknownNameError
from ..collection.graph.marks import NoEvidenceError
from ..collection.store.database import StoreError
from ..errors import JointEventsError
from .addresses import ENDS, FILTERS, address, text
from .api import api
from .pages import page, pages
from .source import Source

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'unsafe-inline'; "
        "img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def make_app(source: Source, hosts: Collection[str] = ()) -> Flask:
    """It answers to localhost, to any IP address, and to the names in `hosts`."""
    app = Flask(__name__, static_folder=str(files("spacy_joint_events.viewer") / "static"))
    app.config.update(TOKEN=secrets.token_urlsafe(), MAX_CONTENT_LENGTH=10_000)
    app.extensions["source"] = source
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.register_blueprint(pages)
    app.register_blueprint(api)
    names = {"localhost", *(host.lower() for host in hosts)}

    @app.before_request
    def check() -> Response | None:
        if not _is_ours(request.headers.get("Host", ""), names):
            cause = "The explorer doesn't answer to this name. Start it with --allow-host NAME.\n"
            return Response(cause, 400, mimetype="text/plain")
        if request.method not in ("GET", "HEAD"):
            origin = request.headers.get("Origin")
            is_foreign = origin is not None and origin.partition("://")[2] != request.host
            token = request.form.get("token", "").encode()
            if is_foreign or not secrets.compare_digest(token, app.config["TOKEN"].encode()):
                abort(403, "Marks are taken only from the explorer's own pages. Reload the page.")
        return None

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(HTTPException)
    @app.errorhandler(JointEventsError)
    def explain(error: HTTPException | JointEventsError) -> tuple[Any, int]:
        return _explained(source, error)

    return app


def _is_ours(host: str, names: Collection[str]) -> bool:
    """Another site can point its own name at this machine, but can't have an address for a name."""
    with suppress(ValueError):
        name = urlsplit(f"//{host}").hostname or ""
        return "@" not in host and (name in names or bool(ipaddress.ip_address(name)))
    return False


def _explained(source: Source, error: HTTPException | JointEventsError) -> tuple[Any, int]:
    message, status, suggestions = str(error), 400, []
    if isinstance(error, HTTPException):
        message, status = str(error.description), error.code or 500
    elif isinstance(error, UnknownNameError):
        message, status, suggestions = error.problem, 404, list(error.suggestions)
    elif isinstance(error, NoEvidenceError | StoreError):
        status = 503 if isinstance(error, StoreError) else 404
    if request.path.startswith("/api/"):
        return {"error": message, "suggestions": [*map(entity_record, suggestions)]}, status
    if status >= 500:
        return page("problem", None, message=message, suggestions=[]), status
    term = getattr(error, "term", None)
    field = next((name for name in ENDS if text(name) == term), "q")
    with source.reading() as store:
        term_for = Lookup(store).term_for
        links = [(e, address("/", (*ENDS, *FILTERS), **{field: term_for(e)})) for e in suggestions]
        return page("problem", store, message=message, suggestions=links), status
