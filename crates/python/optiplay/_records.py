"""Answers: the command line's JSON objects, with their fields as attributes."""

import html
import inspect
import json
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, TypeAlias

Outcome: TypeAlias = Literal["win", "draw", "loss"]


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


class Verdict(Record):
    """The result of best play, for the player to move."""

    outcome: Outcome
    value: int | None
    """In a game of points, the mover's lead from here on."""
    remoteness: int | None
    """The plies to the end."""
    grundy: int | None
    endless: bool | None
    """Whether best play can go on for ever."""
    expected: float | None
    """With chance, in place of `outcome`: the chance to win, or the expected lead."""
    low: float | None
    high: float | None
    """The true value lies between the two."""
    exact: Fraction | None

    def __init__(self, fields: Any = ()) -> None:
        super().__init__(fields)
        if isinstance(exact := self.get("exact"), str):
            # `int` refuses a text of more than some thousand digits.
            self["exact"] = Fraction(*(int(Decimal(part)) for part in exact.split("/")))


class Move(Verdict):
    """A move, and what the mover gets by it."""

    move: str
    best: bool
    weight: int | None
    """For a move that is drawn at random."""


class Row(Verdict):
    """One position of a table."""

    position: str
    best: str | None
    """With chance, a best move."""


class Printed(Record):
    """A record that prints as the command line does."""

    _text: str = ""
    _parts: ClassVar[dict[str, type[Record]]] = {}
    """The fields that hold records, or lists of them."""

    game: str
    misere: bool | None

    @classmethod
    def _read(cls, line: str) -> Self:
        record = cls(json.loads(line))
        record._text = record.pop("text").rstrip("\n")
        for name, kind in cls._parts.items():
            if (part := record.get(name)) is not None:
                record[name] = list(map(kind, part)) if isinstance(part, list) else kind(part)
        return record

    def __repr__(self) -> str:
        return self._text or super().__repr__()

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(repr(self))

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"


class Answer(Printed, Verdict):
    """A solved position: who wins, by how much, and with which moves."""

    _parts: ClassVar = {"moves": Move}

    position: str
    totals: list[int] | None
    """What the mover and the opponent collect along the best line."""
    banked: list[int] | None
    """What they have from the moves that were played first."""
    moves: list[Move]
    moves_complete: bool
    line: list[str]
    line_complete: bool
    solver: str

    def _repr_html_(self) -> str:
        if not self.moves:
            return super()._repr_html_()
        headline, *_, ending = self._text.split("\n\n")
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

    def __bool__(self) -> bool:
        return self.ok


class Period(Printed):
    """A proved period of a heap game's Grundy values, or how far the search went."""

    period: int | None
    preperiod: int | None
    proved: bool
    searched: int


class Listing(Record):
    """A built-in game."""

    name: str
    aliases: list[str]
    rules: str
    example: str


def read_lines(lines: str) -> list[Any]:
    """One call reads them far quicker than one for each."""
    return list(json.loads("[" + lines.rstrip("\n").replace("\n", ",") + "]"))


class Table(list[Row]):
    """A list of rows, which `pandas.DataFrame` takes as it is."""

    _SHOWN = 30
    """How many rows are printed at each end of a long table."""

    @classmethod
    def _read(cls, lines: str) -> Self:
        return cls(map(Row, read_lines(lines)))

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


def _printable(value: object) -> str:
    text = str(value)
    return text if text.isprintable() else repr(text)
