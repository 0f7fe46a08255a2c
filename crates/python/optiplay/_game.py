"""Games whose rules are Python functions."""

import dataclasses
import functools
import os
import sys
import weakref
from array import array
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from typing import (
    Any,
    Generic,
    Literal,
    Protocol,
    SupportsIndex,
    TypeAlias,
    TypedDict,
    TypeVar,
    Unpack,
    cast,
    overload,
)

from ._documents import Drawing, Explanation, Lesson
from ._engine import Chance, Session, Step
from ._errors import Error, InputError
from ._explorer import Explorer, Serving, serve
from ._options import Options
from ._records import (
    Answer,
    Census,
    Match,
    Mistake,
    Outcome,
    Pattern,
    Period,
    Records,
    Report,
    Row,
    Side,
    Table,
)
from ._rules import Definition, Rules, described
from ._strategy import Offered, Policy, Strategy, checked_policy

State = TypeVar("State", bound=Hashable)
Moves: TypeAlias = Callable[[State], Iterable[State | Step[State] | Chance[State]]]


class Openable(Protocol):
    """A `Definition`, or the name of a built-in game."""

    @property
    def name(self) -> str: ...
    @property
    def rules(self) -> tuple[Rules, ...]: ...
    def open(self) -> Session: ...


class Game(Generic[State]):
    """A game, made by `optiplay.game`. It keeps what it has solved, until its data change.

    Every value is seen by the player to move. Every question takes the options `memory`,
    `time_limit`, `threads`, `after`, `solver`, `load`, `no_symmetry`, `first`, `misere`,
    `endless_wins`, `tolerance` and `exact`, which mean what the command line's flags do.
    """

    def __init__(self, definition: Openable) -> None:
        self._definition = definition
        self._open()
        _ALL_GAMES.add(self)

    def _open(self) -> None:
        self._session = self._definition.open()
        self._spare_session: Session | None = None

    def _session_for(self, *policies: Policy) -> Session:
        """A function may ask this game, which must then not be in the middle of a question."""
        if not any(map(callable, policies)):
            return self._session
        self._spare_session = self._spare_session or self._definition.open()
        return self._spare_session

    def __repr__(self) -> str:
        return f"<optiplay game {self._definition.name}>"

    def __reduce__(self) -> str:
        # By name, as a function is pickled.
        return str(getattr(self, "__qualname__", self._definition.name))

    def solve(
        self,
        state: State,
        *,
        brief: bool = False,
        outcome_only: bool = False,
        whole_line: bool = False,
        **options: Unpack[Options],
    ) -> Answer:
        """Who wins and by how much, the value of every move, and the best line.

        `brief` leaves out the moves and the line. `outcome_only` also proves no plies or margin.
        `whole_line` follows the line however long it is.
        """
        return Answer._solved(*self._session.solve(state, options, brief, outcome_only, whole_line))

    def outcome(self, state: State, **options: Unpack[Options]) -> Outcome:
        """Who wins, and no more: "win", "draw" or "loss". It stops at the first winning move."""
        return self._session.outcome(state, options)

    def outcomes(self, states: Iterable[State], **options: Unpack[Options]) -> list[Outcome]:
        """The `outcome` of each state, as one question."""
        return self._session.outcomes(states, options)

    def value(self, state: State, **options: Unpack[Options]) -> int | float | Fraction:
        """The lead, the expectation or the least cost, and no more. For outcomes it is 1, 0 or -1.

        It is infinite where endless play wins a game of points, or where a cost has no end. In
        a partisan game it is a `Value`.
        """
        return self._session.value(state, options)

    def best_move(self, state: State, **options: Unpack[Options]) -> Step[State] | None:
        """A best move, or `None` at the end of the game. It need not value the other moves."""
        return self._session.best_move(state, options)

    def winning_moves(self, state: State, **options: Unpack[Options]) -> list[Step[State]]:
        """The moves that win, in the rules' order. It asks only who wins after each."""
        return self._session.winning_moves(state, options)

    def strategy(self, state: State, **options: Unpack[Options]) -> Strategy[State]:
        """A move for each state that can arise, which secures the answer. `check` verifies it."""
        return Strategy(*self._session.strategy(state, options))

    def match(  # type: ignore[misc]
        self,
        state: State,
        first: Policy | None = None,
        second: Policy | None = None,
        *,
        opener: Side | None = None,
        **options: Unpack[Options],
    ) -> Match:
        """The chances of a win, a draw and a loss, the expected length and the final leads.

        A policy is "random", "greedy", a strategy, or a function from a state to a move or to a
        `dict` from moves to weights. A move is a `Step`, its name or, if it has none, its next
        state. `None` is the best reply: of equal moves the quickest, and then the first.

        As `first` is a policy here, `opener` names the side that moves first in a partisan game.
        """
        if first in ("left", "right"):
            raise InputError(f"first= is a policy here; write opener={first!r}")
        options["first"] = opener
        policies = checked_policy(first), checked_policy(second)
        return Match._of(*self._session_for(*policies).play_match(state, options, *policies))

    def mistakes(
        self, policy: Policy, states: Iterable[State], **options: Unpack[Options]
    ) -> Records[Mistake]:
        """Those of the states at which a policy gives up value, in their order. See `match`.

        Each move is judged with best play after it. A slower win is no mistake.
        """
        policy = checked_policy(policy)
        found = self._session_for(policy).mistakes(states, options, policy)
        return Records(Mistake._of(*each) for each in found)

    def grundy(self, state: State, **options: Unpack[Options]) -> int:
        """The Grundy value, in an impartial game. It is 0 where the player to move loses.

        In misère play a state with no move has the value 1, and values do not add by XOR.
        """
        self._require_impartial()
        return self._session.grundy(state, options)

    def grundies(self, states: Iterable[State], **options: Unpack[Options]) -> "array[int]":
        """The `grundy` of each state, as an array that NumPy takes without a copy."""
        self._require_impartial()
        words, are_signed = self._session.grundies(states, options)
        return array("q" if are_signed else "Q", words)

    def _require_impartial(self) -> None:
        definition = self._definition
        if definition.rules and definition.rules[0].partisan:
            raise InputError(
                f"{definition.name} is partisan, so it has no Grundy values; ask value"
            )
        if definition.rules and not definition.rules[0].impartial:
            raise InputError(f"Grundy values need impartial=True, which {definition.name} lacks")

    def pattern(
        self,
        states: Iterable[Any],
        grundy: bool = False,
        start: Callable[[Any], State] | None = None,
        **options: Unpack[Options],
    ) -> Pattern:
        """The simplest rule for which of the states are lost, or for their Grundy values.

        `states` are integers or tuples of them. With `start` they are parameters, and `start(p)`
        is the state. The rule is fitted to the smallest, and offered only if it predicts the rest.
        """
        if grundy:
            self._require_impartial()
        listed = {"states": states, "start": start}
        return Pattern._of(*self._session.pattern(listed, options, bool(grundy)))

    def plot(
        self,
        states: Iterable[Any],
        grundy: bool = False,
        start: Callable[[Any], State] | None = None,
        **options: Unpack[Options],
    ) -> Drawing:
        """The outcomes or the Grundy values of integers or pairs, as SVG. See `pattern`."""
        if grundy:
            self._require_impartial()
        listed = {"states": states, "start": start}
        return Drawing(self._session.plot(listed, options, bool(grundy)))

    def period(self, *, to: int | None = None, **options: Unpack[Options]) -> Period:
        """The least period of the heaps' Grundy values, looking no further than the heap `to`.

        For a game of your own, only `largest_take` lets one be proved.
        """
        return Period._of(*self._session.period(options, to))

    def moves(self, state: State, **options: Unpack[Options]) -> list[Step[State]]:
        """The legal moves, in the rules' order. Nothing is solved."""
        return self._session.moves(state, options)

    def terminal(self, state: State, **options: Unpack[Options]) -> Outcome | int | Fraction | None:
        """The result where the rules say that the game is over, or else `None`."""
        return self._session.terminal(state, options)

    def table(
        self,
        states: Iterable[State] | None = None,
        *,
        start: State | None = None,
        losing: bool = False,
        grundy: bool = False,
        **options: Unpack[Options],
    ) -> Table:
        """A row for each of `states`, or else for each state that `start` reaches.

        `losing` keeps only those that the player to move loses. `grundy` insists on Grundy values.
        """
        if (states is None) == (start is None):
            raise TypeError("table takes either some states, or start=")
        if states is not None and options.get("after"):
            raise InputError("after= plays moves from one state, so a table needs start= for it")
        given = (start,) if states is None else states
        return self._table(given, options, is_list=start is None, losing=losing, grundy=grundy)

    def _table(
        self,
        states: Iterable[object],
        options: Options,
        *,
        is_list: bool,
        to: int | None = None,
        losing: bool,
        grundy: bool,
    ) -> Table:
        rows = self._session.table(states, options, is_list, to, bool(losing), bool(grundy))
        version = self._session.version()

        def best_move(row: Row) -> Step[Any] | None:
            if self._session.version() != version:
                raise Error("the game's data have changed since this row was made; ask the game")
            return self._session.best_move(
                row.state,
                {**options, "after": (), "first": row.side, "endless_wins": row._endless_wins},
            )

        return Table(Row._of_table(*row, best_move) for row in rows)

    def census(
        self,
        start: State,
        *more: State,
        save: str | os.PathLike[str] | None = None,
        histogram: bool = False,
        **options: Unpack[Options],
    ) -> Census:
        """Counts the states that any of the starts reach. `save` writes their table, for `load`.

        `histogram` adds the counts by remoteness or by value, and a longest position.
        """
        if more and (options.get("after") or options.get("load")):
            raise InputError("after= and load= take a census from one start, not from several")
        starts = (start, *more)
        return Census._of(
            *self._session.census(starts, options, save, bool(histogram), False, None)
        )

    def check(
        self, state: State, *, strategy: Offered | None = None, **options: Unpack[Options]
    ) -> Report:
        """Tests `canonical`, `parts` and the other promises of the rules against plain solving.

        With `jit=True`, it also compares the compiled rules with the interpreted ones.

        With a `strategy`, it verifies that instead, from the rules alone. It may be one that
        `strategy` gave, its file, or any mapping from states to moves.
        """
        if not isinstance(strategy, Mapping | str | os.PathLike | None):
            raise TypeError(
                f"a strategy is a mapping from states to moves or a file, not {strategy!r}"
            )
        return Report._of(*self._session.check(state, options, strategy))

    def explain(self, state: State, *, depth: int = 1, **options: Unpack[Options]) -> Explanation:
        """Why the state has its value, in words, to `depth` levels of the proof."""
        return Explanation(self._session.explain(state, options, depth))

    def graph(
        self,
        state: State,
        *,
        depth: int | None = None,
        format: Literal["svg", "dot"] = "svg",
        **options: Unpack[Options],
    ) -> Drawing:
        """The solved game graph, `depth` moves deep, or as deep as stays readable."""
        return Drawing(self._session.graph(state, options, depth, format))

    def lesson(
        self,
        state: State,
        *,
        title: str | None = None,
        values: Literal["outcomes", "grundy"] | None = None,
        hide_answers: bool = False,
        **options: Unpack[Options],
    ) -> Lesson:
        """One HTML page with a game to play, the proof, the table, the graph and exercises.

        An impartial game is taught by its Grundy values or, with "outcomes", as won and lost.
        """
        page, caveat = self._session.lesson(state, options, bool(hide_answers), title, values)
        if caveat:
            print(f"warning: {caveat}", file=sys.stderr)
        return Lesson(page)

    def explore(self, state: State, **options: Unpack[Serving]) -> Explorer:
        """Serves a page on which to play and study this state, or any that is typed there.

        The rules run on the server's threads, and what they solve is not kept by this game.
        """
        own = cast(Definition, self._definition)
        # The field holds what `read` takes, which for a string is its text without quotes.
        write = (own.rules[0].show or str) if own.read else repr
        typed = " ".join(str(write(state)).split()) or "start"

        def read(text: str) -> Any:
            # Not every state can be read back from its text.
            return state if text == typed else own.read_state(text)

        # Copies, as they watch their data while this game is asked other things.
        rules = tuple(map(dataclasses.replace, own.rules))
        return serve(dataclasses.replace(own, read=read, rules=rules), typed, dict(options))

    def play(
        self,
        state: State,
        *,
        side: Literal["first", "second"] = "first",
        **options: Unpack[Options],
    ) -> None:
        """Plays against you, through `print` and `input`."""
        self._session.play(state, options, side)

    def clear(self) -> None:
        """Forgets all that has been solved or compiled, here and in any sum of this game."""
        for rules in self._definition.rules:
            rules.data.forget()
        self._open()


_ALL_GAMES: "weakref.WeakSet[Game[Any]]" = weakref.WeakSet()


def _after_fork() -> None:
    # An engine's threads do not come along into a new process.
    for each in _ALL_GAMES:
        each._open()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


_IMPLY_IMPARTIAL = ("impartial", "parts", "largest_take")


class Keywords(TypedDict, total=False):
    """See `game`."""

    scored: bool
    chance: bool
    solitaire: bool
    minimize: bool
    impartial: bool
    misere: bool
    endless_wins: Literal["first", "second"] | None
    acyclic: bool
    largest_take: int | None
    constant: bool
    jit: bool
    terminal: Callable[[Any], Outcome | float | Fraction | None] | None
    canonical: Callable[[Any], Hashable] | None
    parts: Callable[[Any], Iterable[Hashable]] | None
    bounds: Callable[[Any], tuple[Outcome | int, Outcome | int] | None] | None
    promising_moves: Moves[Any] | None
    show: Callable[[Any], object] | None
    read: Callable[[str], Hashable] | None
    picture: Callable[[Any], object] | None
    touches: Callable[[Any, Any], Iterable[tuple[int, int]] | None] | None
    name: str


@overload
def game(moves: Moves[State], **rules: Unpack[Keywords]) -> Game[State]: ...
@overload
def game(**rules: Unpack[Keywords]) -> Callable[[Moves[State]], Game[State]]: ...
def game(
    moves: Moves[State] | None = None, **rules: Unpack[Keywords]
) -> Game[State] | Callable[[Moves[State]], Game[State]]:
    """Makes a `Game`. It is a decorator, with or without arguments.

    `moves(state)` gives any iterable of next states, or of `Step`s. A state is any hashable value.
    A player with no move loses or, in a game of points, scores nothing more. Endless play is a
    draw. The function's docstring is the rules in words, for lessons.

    scored: the game is played for points, which `Step`s gain.
    chance: some moves are a `Chance`. Values are then chances to win, or expected leads. Gains
        and final scores may be `Fraction`s and floats.
    solitaire: one player makes every move, so no step needs `again`. Endless play wins nothing.
    minimize: with `solitaire` and `scored`, gains are costs, and the value is the least total. It
        is infinite where the end cannot be made sure.
    endless_wins: endless play is a win for "first", the player to move in the state that is asked
        about, or for "second".
    impartial: both players have the same moves, so there are Grundy values and sums.
    largest_take: a state is one heap, no move takes more than this, and every larger heap has the
        same takes. It implies `impartial`, and lets a period be proved and used.
    misere: every end is reversed.
    acyclic: no position repeats, so `outcome` need not see all of a game of points.
    constant: the data that the rules read never change, so they are not compared before a question.
    jit: compile `moves`, `terminal`, `canonical` and `parts` with Numba. A state is then an
        integer or a tuple of integers, and an integer that outgrows 64 bits is an error.
    terminal: gives "win", "loss", "draw" or a final score where the game is over, or else `None`.
    canonical: gives the one state that stands for all those symmetric to a state.
    parts: gives the independent parts of a state. It implies `impartial`.
    bounds: gives the least and the most that an unfinished state can be worth, or else `None`.
    promising_moves: gives the moves that are worth a search, likeliest first. One must be best.
    show: gives a state as one line of text. By default, its `repr`.
    read: gives the state that is typed on the command line. By default, a Python literal.
    picture: gives a state as a `Picture`, or in lines of fixed-width text.
    touches: gives the cells of the picture that are clicked to make a move, from the state and the
        move's name or, if it has none, the next state. By default, the cells that it changes.
    name: what answers call the game. By default, the name of `moves`.
    """
    _check(rules)
    if moves is None:
        return lambda moves: game(moves, **rules)
    if not callable(moves):
        raise TypeError(f"the rules must be a function from a state to its moves, not {moves!r}")
    own = Rules(
        moves=moves,
        terminal=rules.get("terminal"),
        canonical=rules.get("canonical"),
        parts=rules.get("parts"),
        bounds=rules.get("bounds"),
        promising_moves=rules.get("promising_moves"),
        show=rules.get("show"),
        picture=rules.get("picture"),
        touches=rules.get("touches"),
        scored=bool(rules.get("scored")),
        chance=bool(rules.get("chance")),
        solitaire=bool(rules.get("solitaire")),
        minimize=bool(rules.get("minimize")),
        impartial=any(map(rules.get, _IMPLY_IMPARTIAL)),
        largest_take=rules.get("largest_take"),
        acyclic=bool(rules.get("acyclic")),
        constant=bool(rules.get("constant")),
        jit=bool(rules.get("jit")),
    )
    name, words = described(moves)
    name = str(rules.get("name", name))
    misere = bool(rules.get("misere"))
    made = Game[State](
        Definition(name, words, (own,), None, misere, rules.get("read"), rules.get("endless_wins"))
    )
    functools.update_wrapper(made, moves, updated=())  # type: ignore[arg-type]
    return made


_FUNCTIONS = (
    "terminal",
    "canonical",
    "parts",
    "bounds",
    "promising_moves",
    "show",
    "read",
    "picture",
    "touches",
)


def check_keywords(rules: Mapping[str, object], known: Mapping[str, object]) -> None:
    """Refuses a rule that is not among the `known`, or that should be a function and is none."""
    if unknown := rules.keys() - known.keys():
        raise TypeError(f"there is no rule {min(unknown)}=; the rules are {', '.join(known)}")
    for name in _FUNCTIONS:
        if rules.get(name) is not None and not callable(rules[name]):
            raise TypeError(f"{name} must be a function, not {rules[name]!r}")


def _check(rules: Mapping[str, object]) -> None:
    check_keywords(rules, Keywords.__annotations__)
    if (take := rules.get("largest_take")) is not None:
        if isinstance(take, bool) or not isinstance(take, SupportsIndex):
            raise TypeError(f"largest_take must be an integer, not {take!r}")
        if not 0 < take.__index__() < 2**32:
            raise InputError(f"largest_take is from 1 to 2**32 - 1, not {take}")
        if rules.get("parts"):
            raise InputError("with largest_take= a state is one heap, so it takes no parts=")
    if rules.get("endless_wins") not in (None, "first", "second"):
        raise InputError(f"endless_wins is 'first' or 'second', not {rules['endless_wins']!r}")
    if rules.get("minimize") and not (rules.get("solitaire") and rules.get("scored")):
        raise InputError("minimize=True needs solitaire=True and scored=True")
    of_two_players = (*_IMPLY_IMPARTIAL, "endless_wins")
    of_searches = ("bounds", "promising_moves")
    for kind, names in (
        ("chance", of_two_players + of_searches),
        ("solitaire", of_two_players),
        ("minimize", of_searches),
    ):
        if rules.get(kind) and (other := next(filter(rules.get, names), None)):
            raise InputError(f"a game with {kind}=True takes no {other}=")
    for name in (*_IMPLY_IMPARTIAL, "misere"):
        if rules.get("scored") and rules.get(name):
            raise InputError(
                f"a game with scored=True is played for points, so it takes no {name}="
            )


def sum(*games: Game[Any], misere: bool = False) -> Game[tuple[Any, ...]]:
    """Impartial games side by side, a move being a move in one of them.

    Its state is a tuple of theirs. The move `2:x` is the move `x` in the second game.
    """
    if not games:
        raise InputError("a sum needs at least one game")
    parts = []
    for each in games:
        part = each._definition if isinstance(each, Game) else None
        if not isinstance(part, Definition):
            raise TypeError(f"a sum is of games that optiplay.game has made, not of {each!r}")
        parts.append(part)
        if part.summands:
            raise InputError(f"{part.name} is a sum already; list its games one by one")
        if not part.rules[0].impartial:
            raise InputError(f"only games with impartial=True add up, and {part.name} lacks it")
        if part.endless_wins:
            raise InputError(f"endless play wins in {part.name}; give endless_wins= to a question")
        if part.misere:
            raise InputError(f"{part.name} is a misère game; give misere=True to the sum instead")
    different = list(dict.fromkeys(parts))
    name = " + ".join(part.name for part in parts)
    words = " ".join(["Move in any one of the games.", *(part.words for part in different)])
    rules = tuple(it.rules[0] for it in different)
    summands = tuple(map(different.index, parts))
    return Game(Definition(name, words.strip(), rules, summands, bool(misere), None))
