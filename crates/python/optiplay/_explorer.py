"""The explorer: a page on which to play and study any position, served from this process."""

import atexit
import html
import sys
import threading
from typing import Any, Self

from ._engine import Server
from ._options import Reading, take_hints
from ._rules import Definition


class Serving(Reading, total=False):
    """What `explore` takes besides the options of any question, whose limits hold for each request.

    port: 0 picks a free one. By default, 8770 if that is free.
    host: the address to listen on. By default, only this machine can connect.
    no_open: do not open a browser.
    hide_answers: show no value until the student asks for it.
    block: serve until Ctrl-C, and only then return. By default a script does, and a notebook or
        an interactive prompt does not.
    """

    port: int | None
    host: str | None
    no_open: bool
    hide_answers: bool
    block: bool


class Explorer:
    """A running explorer. It serves until `close`, the end of a `with`, or that of the program."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._closed = threading.Event()
        atexit.register(self.close)

    @property
    def url(self) -> str:
        """Where a browser finds it."""
        return self._server.url

    def wait(self) -> None:
        """Returns once it is closed. Ctrl-C closes it."""
        try:
            # Only a wait with an end can be interrupted on every system.
            while not self._closed.wait(0.2):
                pass
        except KeyboardInterrupt:
            self.close()

    def close(self) -> None:
        """Stops serving."""
        atexit.unregister(self.close)
        self._server.close()
        self._closed.set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<the explorer at {self.url}>"

    def _repr_html_(self) -> str:
        return f'<a href="{html.escape(self.url)}" target="_blank">Open the explorer</a>'


def serve(game: str | Definition, position: str, options: dict[str, Any]) -> Explorer:
    """Starts an explorer, and prints its address. It uses up `options`."""
    is_interactive = hasattr(sys, "ps1") or "ipykernel" in sys.modules
    block = options.pop("block", not is_interactive)
    no_open = options.pop("no_open", False)
    host = options.pop("host", None) or "127.0.0.1"
    port = options.pop("port", None)
    hide_answers = bool(options.pop("hide_answers", False))
    hints = take_hints(options)
    server = Server(game, position, options, hints, host, port, hide_answers)
    explorer = Explorer(server)
    print(explorer.url, flush=True)
    if not no_open:
        server.show()
    if block:
        explorer.wait()
    return explorer
