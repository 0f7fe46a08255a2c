"""Answers: dictionaries of plain data, whose fields are attributes too.

States and steps stand beside the fields, as attributes alone.
"""

import html
import inspect
import pickle
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, TypeAlias, TypeVar

from ._engine import Step, Text
from ._errors import Error

Outcome: TypeAlias = Literal["win", "draw", "loss"]
Seat: TypeAlias = Literal["first", "second"]
Side: TypeAlias = Literal["left", "right"]


def _read_fraction(text: str) -> Fraction:
    # `int` refuses a text of more than some thousand digits.
    return Fraction(*(int(Decimal(part)) for part in text.split("/")))


class Record(dict[str, Any]):
    """A dictionary of the fields that apply. As an attribute, any other field is `None`."""

    _fields: ClassVar[frozenset[str]] = frozenset()

    def __init_subclass__(cls) -> None:
        names = (name for kind in cls.__mro__ for name in inspect.get_annotations(kind))
        cls._fields = frozenset(name for name in names if not name.startswith("_"))

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name in self._fields:
                return self.get(name)
            raise AttributeError(
                f"{type(self).__name__} has no field {name!r}", name=name, obj=self
            )

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._fields]

    def __getstate__(self) -> dict[str, Any]:
        """Any record can be pickled. An object that cannot is left behind."""
        return {name: value for name, value in vars(self).items() if _can_be_pickled(value)}


def _can_be_pickled(value: object) -> bool:
    try:
        pickle.dumps(value)
    except Exception:  # An object refuses with whichever class it likes.
        return False
    return True


class Verdict(Record):
    """The result of best play, for the player to move."""

    outcome: Outcome
    value: int | None
    """In a game of points, the mover's lead from here on, or the least cost."""
    remoteness: int | None
    """The plies to the end."""
    grundy: int | None
    endless: bool | None
    """Whether best play can go on for ever."""
    expected: float | None
    """With chance, in place of `outcome`: the chance to win, or the expected lead or cost."""
    low: float | None
    high: float | None
    """The true value lies between the two."""
    exact: Fraction | None


def _with_fraction(fields: dict[str, Any]) -> dict[str, Any]:
    return {**fields, "exact": _read_fraction(fields["exact"])}


class Move(Verdict):
    """A move, and what the mover gets by it."""

    move: str
    best: bool
    weight: int | None
    """For a move that is drawn at random, as a whole number."""
    step: Step[Any]


class Row(Verdict):
    """One position of a table."""

    position: str
    side: Side | None
    """Who moves, in a partisan game."""
    best: str | None
    """With chance, the name of a best move."""
    state: Any

    _endless_wins: Seat | None = None
    _find_best: Callable[["Row"], Step[Any] | None] | None = None

    @classmethod
    def _of_table(
        cls, fields: dict[str, Any], state: object, endless_wins: Seat | None, find_best: Any
    ) -> Self:
        row = cls(_with_fraction(fields) if "exact" in fields else fields)
        row.state = state
        row._find_best = find_best
        if endless_wins:
            row._endless_wins = endless_wins
        return row

    @cached_property
    def best_move(self) -> Step[Any] | None:
        """A best move, or `None` at the end of the game. It is found when it is first read."""
        if not self._find_best:
            raise Error("this row has come without its game; ask the game for its best_move")
        return self._find_best(self)


class Printed(Record):
    """A record that prints as it does on the command line."""

    _text: Text | str = ""
    _parts: ClassVar[dict[str, type[Record]]] = {}
    """The fields that hold records, or lists of them."""

    game: str
    misere: bool | None

    @classmethod
    def _of(cls, fields: dict[str, Any], text: Text) -> Self:
        record = cls(fields)
        record._text = text
        for name, kind in cls._parts.items():
            if (part := record.get(name)) is not None:
                record[name] = list(map(kind, part)) if isinstance(part, list) else kind(part)
        return record

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "_text": str(self._text)}

    def __repr__(self) -> str:
        return str(self._text).rstrip("\n") or super().__repr__()

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(repr(self))

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"


class Answer(Printed, Verdict):
    """A solved position: who wins, by how much, and with which moves."""

    position: str
    side: Side | None
    """Who moves, in a partisan game."""
    misere_grundy: int | None
    """In misère play of an impartial game: the mex, with 1 for a position that has no move."""
    totals: list[int] | None
    """What the mover and the opponent collect along the best line."""
    banked: list[float] | None
    """What they have from the moves that were played first."""
    mover: Seat | None
    """Who moves after those, counted from before them."""
    moves: list[Move]
    moves_complete: bool
    line: list[str]
    line_complete: bool
    solver: str
    state: Any
    steps: list[Step[Any]]
    """The best line."""

    @property
    def outcome_class(self) -> Literal["L", "R", "N", "P"] | None:
        """In a partisan game, the field `class`, which Python does not allow as a name."""
        return self.get("class")

    @classmethod
    def _solved(
        cls,
        printed: tuple[dict[str, Any], Text],
        state: object,
        moves: list[Step[Any]],
        line: list[Step[Any]],
    ) -> Self:
        fields, text = printed
        is_exact = "exact" in fields
        answer = cls(_with_fraction(fields) if is_exact else fields)
        answer._text = text
        answer.state = state
        if "moves" in fields:
            answer.steps = line
            valued = answer["moves"]
            for place, step in enumerate(moves):
                move = Move(_with_fraction(valued[place]) if is_exact else valued[place])
                move.step = step
                if isinstance(move.get("weight"), str):
                    move["weight"] = int(Decimal(move["weight"]))
                valued[place] = move
        return answer

    def _repr_html_(self) -> str:
        if not self.moves:
            return super()._repr_html_()
        headline, *_, ending = repr(self).split("\n\n")
        moves = Table(map(Row, self.moves))._repr_html_()
        return f"<p>{html.escape(headline)}</p>{moves}<p>{html.escape(ending)}</p>"


class RemotenessCount(Record):
    remoteness: int
    win: int
    loss: int


class ValueCount(Record):
    value: int
    positions: int


class Census(Printed):
    """How many positions are reachable, and how many the player to move wins, loses and draws."""

    _parts: ClassVar = {
        "start": Verdict,
        "by_remoteness": RemotenessCount,
        "by_value": ValueCount,
        "longest": Row,
    }

    position: str
    positions: int
    win: int
    loss: int
    draw: int
    symmetry: bool
    start: Verdict
    by_remoteness: list[RemotenessCount] | None
    by_value: list[ValueCount] | None
    longest: Row | None


class HeldLaw(Record):
    law: str
    positions: int


class BrokenLaw(Record):
    law: str
    position: str
    detail: str


class Report(Printed):
    """What `check` has found. It is true if no law is broken."""

    _parts: ClassVar = {"held": HeldLaw, "broken": BrokenLaw}

    position: str
    ok: bool
    exhaustive: bool
    held: list[HeldLaw]
    broken: BrokenLaw | None
    proves: str | None
    """What a sound strategy proves: "win", "draw", "loss" or the lead."""

    def __bool__(self) -> bool:
        return self.ok


class Match(Printed):
    """How play goes, for the player who moves first. With `exact`, the figures are `Fraction`s."""

    position: str
    value: float | Fraction
    """The expected lead or cost, or else the chance to win, a draw counting half."""
    win: float | Fraction
    draw: float | Fraction
    loss: float | Fraction
    endless: float | Fraction
    """The chance that play never ends."""
    plies: float | Fraction
    """The expected number of the players' moves."""
    scores: dict[int | Fraction, float | Fraction] | None
    """In a game of points, the chance of each final lead."""

    @classmethod
    def _of(cls, fields: dict[str, Any], text: Text) -> Self:
        def figure(given: float | str) -> float | Fraction:
            return _read_fraction(given) if isinstance(given, str) else given

        for name in ("value", "win", "draw", "loss", "endless", "plies"):
            fields[name] = figure(fields[name])
        if "scores" in fields:
            fields["scores"] = {
                _read_fraction(lead) if "/" in lead else int(lead): figure(chance)
                for lead, chance in fields["scores"].items()
            }
        return super()._of(fields, text)


class Mistake(Record):
    """A state at which a policy gives up value. As items, the moves are their names."""

    position: str
    state: Any
    move: Step[Any]
    """The policy's move, or the worst of those that it may make."""
    best_move: Step[Any]
    cost: int | float | Fraction
    """What it gives up, on average. From a win to a draw is 1, and to a loss 2."""

    @classmethod
    def _of(cls, fields: dict[str, Any], state: object, move: Step[Any], best: Step[Any]) -> Self:
        mistake = cls(fields)
        mistake.state, mistake.move, mistake.best_move = state, move, best
        return mistake


class Period(Printed):
    """A proved period of a heap game's Grundy values, or how far the search went."""

    period: int | None
    preperiod: int | None
    proved: bool
    searched: int


class Pattern(Printed):
    """A rule for the losing positions or the Grundy values. It is true if one was found."""

    found: bool
    proved: bool
    """Whether a theorem proves it for all sizes."""
    statement: str
    """The rule in words, or else what was tried."""
    code: str | None
    """Python that defines `lost(state)` or `grundy(state)`."""
    checked: int
    """On how many positions it was tested."""

    def __bool__(self) -> bool:
        return self.found


class Listing(Record):
    """A built-in game."""

    name: str
    aliases: list[str]
    rules: str
    example: str


_Record = TypeVar("_Record", bound=Record)


class Records(list[_Record]):
    """A list that prints as a table, and which `pandas.DataFrame` takes as it is."""

    _SHOWN = 30
    """How many rows are printed at each end of a long table."""

    def _cells(self) -> Iterator[list[str]]:
        """The heading, and then the rows that are printed."""
        is_cut = len(self) > 2 * self._SHOWN + 1
        rows = [*self[: self._SHOWN], None, *self[-self._SHOWN :]] if is_cut else [*self]
        names = list(dict.fromkeys(name for row in rows for name in row or ()))
        yield names
        for row in rows:
            yield ["..." if row is None else _printable(row.get(name, "")) for name in names]

    def __repr__(self) -> str:
        cells = list(self._cells())
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
        count = [f"[{len(self)} rows]"] if len(cells) != len(self) + 1 or not self else []
        return "\n".join(lines + count).lstrip("\n")

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(repr(self))

    def _repr_html_(self) -> str:
        def row(tag: str, cells: list[str]) -> str:
            return "<tr>" + "".join(f"<{tag}>{html.escape(it)}</{tag}>" for it in cells) + "</tr>"

        names, *rows = self._cells()
        body = "".join(row("td", cells) for cells in rows)
        return f"<table><thead>{row('th', names)}</thead><tbody>{body}</tbody></table>"


class Table(Records[Row]):
    """A list of rows, which `pandas.DataFrame` takes as it is."""


def _printable(value: object) -> str:
    text = str(value)
    return text if text.isprintable() else repr(text)
