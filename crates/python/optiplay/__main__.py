"""`python -m optiplay`: the whole command line, on a built-in game or on a file of rules."""

import re
import runpy
import signal
import sys
from pathlib import Path

from ._engine import command_line
from ._errors import InputError
from ._files import note_files_from_now_on
from ._game import Game
from ._rules import Definition


def load(argument: str) -> Definition | None:
    """The game that `rules.py` or `rules.py:NAME` stands for."""
    named = re.fullmatch(r"(.*\.py)(?::(\w+))?", argument, re.DOTALL)
    if not named:
        return None
    path, name = Path(named[1]), named[2]
    if not path.is_file():
        raise InputError(f"there is no file {path}")
    # As for a script, so that it can import the modules beside it.
    sys.path.insert(0, str(path.resolve().parent))
    note_files_from_now_on()
    variables = runpy.run_path(str(path))
    found = {key: it._definition for key, it in variables.items() if isinstance(it, Game)}
    games = {key: it for key, it in found.items() if isinstance(it, Definition)}
    if not games:
        raise InputError(f"{path} defines no game; decorate its rules with @optiplay.game")
    if name in games:
        return games[name]
    if name is None and len(set(games.values())) == 1:
        return games.popitem()[1]
    fault = f"has no game {name}" if name else "has several games"
    raise InputError(f"{path} {fault}; write " + " or ".join(f"{path}:{it}" for it in games))


def main() -> int:
    # The command line minds Ctrl-C itself, and then dies of it as a shell expects.
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return command_line(["optiplay", *sys.argv[1:]], load)


if __name__ == "__main__":
    sys.exit(main())
