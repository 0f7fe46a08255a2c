"""Exact solvers for two-player games of perfect information.

Rules are one function, from a state to the states that its moves lead to:

>>> import optiplay
>>> @optiplay.game
... def coins(heap):
...     return [heap - take for take in (1, 3, 4) if take <= heap]
>>> coins.outcome(7)
'loss'
>>> coins.best_move(8)
Step(7)

The built-in games are asked by name:

>>> optiplay.solve("stone-game", [5, 3, 4, 5]).totals
[9, 8]
"""

from ._built_in import (
    BuiltInGame,
    built_in,
    census,
    check,
    course,
    explain,
    explore,
    games,
    graph,
    lesson,
    match,
    pattern,
    period,
    play,
    plot,
    solve,
    table,
    value,
)
from ._documents import Drawing, Explanation, Lesson
from ._engine import VERSION as _VERSION
from ._engine import BuiltInState, Chance, Picture, Step, Value
from ._errors import CycleError, Error, InputError, LimitError
from ._explorer import Explorer
from ._game import Game, game
from ._game import sum as sum
from ._partisan import PartisanGame, partisan
from ._records import Answer, Census, Match, Mistake, Move, Pattern, Period, Report, Row, Table
from ._strategy import Strategy

__version__ = _VERSION

# `sum` is left out, so that `from optiplay import *` does not hide Python's own.
__all__ = [
    "Answer",
    "BuiltInGame",
    "BuiltInState",
    "Census",
    "Chance",
    "CycleError",
    "Drawing",
    "Error",
    "Explanation",
    "Explorer",
    "Game",
    "InputError",
    "Lesson",
    "LimitError",
    "Match",
    "Mistake",
    "Move",
    "PartisanGame",
    "Pattern",
    "Period",
    "Picture",
    "Report",
    "Row",
    "Step",
    "Strategy",
    "Table",
    "Value",
    "built_in",
    "census",
    "check",
    "course",
    "explain",
    "explore",
    "game",
    "games",
    "graph",
    "lesson",
    "match",
    "partisan",
    "pattern",
    "period",
    "play",
    "plot",
    "solve",
    "table",
    "value",
]
