"""The files that the rules come from, which no answer may replace."""

import os
import sys
from typing import Any

_opened: set[str] = set()


def note_files_from_now_on() -> None:
    """For the command line, whose process does nothing but run the rules."""

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | bytes | os.PathLike):
            _opened.add(os.path.abspath(os.fsdecode(arguments[0])))

    sys.addaudithook(note)


def files_read() -> list[str]:
    """Those that were noted, and the source of every module."""
    # `vars`, as a lazy module would load itself if it were asked for an attribute.
    modules = [it for it in list(sys.modules.values()) if type(it) is type(sys)]
    sources = [vars(module).get("__file__") for module in modules]
    return [*_opened, *(source for source in sources if isinstance(source, str))]
