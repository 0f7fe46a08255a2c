"""Strategies: the moves that secure an answer."""

import os
from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any, TypeAlias, TypeVar

from ._engine import Step, write_whole

State = TypeVar("State", bound=Hashable)
Offered: TypeAlias = Mapping[Any, object] | str | os.PathLike[str]
Policy: TypeAlias = Offered | Callable[[Any], object]


def checked_policy(policy: Policy | None) -> Policy:
    if not callable(policy) and not isinstance(policy, Mapping | str | os.PathLike | None):
        raise TypeError(f'a policy is "random", "greedy", a strategy or a function, not {policy!r}')
    return "best" if policy is None else policy


class Strategy(Mapping[State, Step[State]]):
    """The winner's move in each state that can arise; for a draw or a score, either player's."""

    def __init__(self, text: str, steps: dict[State, Step[State]]) -> None:
        self.text = text
        """What `save` writes."""
        self._steps = steps

    def __getitem__(self, state: State) -> Step[State]:
        return self._steps[state]

    def __iter__(self) -> Iterator[State]:
        return iter(self._steps)

    def __len__(self) -> int:
        return len(self._steps)

    def __repr__(self) -> str:
        return f"<a strategy of {len(self)} moves; .save(path) writes it>"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it to a file, whole or not at all."""
        write_whole(path, self.text.encode())
