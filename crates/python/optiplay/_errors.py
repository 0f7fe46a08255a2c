"""The engine's refusals. An exception in the rules arrives as itself."""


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
