"""The engine's refusals. An exception in the rules arrives as itself."""

import traceback
from pathlib import Path


class Error(Exception):
    """The engine gave no answer."""

    __module__ = "optiplay"


class LimitError(Error):
    """The memory budget or the time limit was reached, or the question is too large for any."""

    __module__ = "optiplay"


class CycleError(Error):
    """Play can go round a cycle, where that leaves no score or no Grundy value."""

    __module__ = "optiplay"


class InputError(Error, ValueError):
    """The game, the position or an option cannot be used."""

    __module__ = "optiplay"


def describe(error: BaseException) -> str:
    """An exception in the rules, with the place that raised it and the notes that it has."""
    calls = traceback.extract_tb(error.__traceback__)
    frames = [call for call in calls if Path(call.filename).parent != Path(__file__).parent]
    # The deepest call in the file of the rules says more than one inside a library.
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    place = "".join(
        f" ({Path(frame.filename).name}, line {frame.lineno}, in {frame.name})"
        for frame in own[-1:]
    )
    what = ": ".join(filter(None, [type(error).__name__, str(error)]))
    return " ".join([f"{what}{place}.", *getattr(error, "__notes__", [])])
