"""`joint-events serve`"""

import logging
import socket
import sys
import webbrowser
from contextlib import closing, suppress
from ipaddress import ip_address
from threading import Thread
from typing import Annotated

import typer

from ..collection.store.database import WAIT
from ..errors import JointEventsError, import_extra
from .common import note
from .store_options import StorePath, Wait


def serve(
    store: StorePath,
    host: Annotated[
        str, typer.Option(help="The address to listen on. Others can reach any but loopback.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="With 0, any free one.")] = 8750,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A name for this machine in URLs. Repeat it for more."),
    ] = None,
    browser: Annotated[
        bool, typer.Option(help="Open the page, if the command runs in a terminal.")
    ] = True,
    wait: Wait = WAIT,
) -> None:
    """Explore a store in the browser: search, networks, evidence and papers. Ctrl-C stops it."""
    import_extra("flask", "explorer", "serve")
    waitress = import_extra("waitress", "explorer", "serve")
    from ..explorer.app import make_app
    from ..explorer.source import Source

    with closing(Source(store, wait)) as source, _listening(host, port) as listener:
        bound, port = ip_address(listener.getsockname()[0]), listener.getsockname()[1]
        name = "localhost" if bound.is_unspecified else f"[{host}]" if ":" in host else host
        url = f"http://{name}:{port}/"
        app = make_app(source, [host, *(allow_host or ())])
        if not bound.is_loopback:
            note("warning: there is no login, so all who reach this address can read and mark")
        print(f"Exploring {store} at {url}", flush=True)
        if browser and sys.stdout.isatty():
            Thread(target=webbrowser.open, args=[url], daemon=True).start()
        # It logs each request that has to wait for a thread.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        with suppress(KeyboardInterrupt):
            waitress.create_server(app, sockets=[listener], ident="").run()


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (")[0].lower()
        raise JointEventsError(
            f"Can't listen on {host}, port {port}: {cause}. Give another --host or --port."
        ) from None
