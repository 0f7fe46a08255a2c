"""Explanations, drawings and lessons: text that knows how to show itself."""

import html
import os

from ._engine import write_whole


class Document(str):
    """Text, which can also be saved."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it to a file, whole or not at all."""
        write_whole(path, self.encode())


class Explanation(Document):
    """Why a position has its value, in words."""

    @property
    def explanation(self) -> str:
        return str(self)

    def __repr__(self) -> str:
        return self.rstrip("\n")

    def _repr_html_(self) -> str:
        return f'<pre style="white-space: pre-wrap">{html.escape(self)}</pre>'


class Drawing(Document):
    """A plot or the solved game graph, as SVG or DOT."""

    @property
    def svg(self) -> str | None:
        return str(self) if self.startswith("<") else None

    @property
    def dot(self) -> str | None:
        return None if self.svg else str(self)

    def __repr__(self) -> str:
        return f"<a drawing of {len(self)} characters; .save(path) writes it>"

    def _repr_svg_(self) -> str | None:
        return self.svg


class Lesson(Document):
    """One HTML page with a game to play, the proof, the table, the graph and exercises."""

    @property
    def html(self) -> str:
        return str(self)

    def __repr__(self) -> str:
        return f"<a lesson of {len(self)} characters; .save(path) writes it>"

    def _repr_html_(self) -> str:
        # In a frame of its own, so that its style and its script leave the notebook alone.
        return (
            '<iframe title="Lesson" sandbox="allow-scripts allow-forms allow-modals" '
            f'style="width: 100%; height: 40em; border: 0" srcdoc="{html.escape(self)}"></iframe>'
        )
