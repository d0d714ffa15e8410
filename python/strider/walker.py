"""Evolving, scoring and drawing walkers."""

import base64
import pathlib
import tempfile
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, Self, TypeAlias

from . import _core
from .options import Option, Path, keywords
from .problems import paths_of
from .result import Result, result_of

Format: TypeAlias = Literal["gif", "mp4", "png", "svg"]


@dataclass(frozen=True)
class Score:
    """A walker's result on starts that evolution never saw."""

    mean: float
    standard_error: float
    falls: int
    values: list[float] = field(repr=False)
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Picture:
    """A video or a still, which a notebook shows inline."""

    format: str
    data: bytes = field(repr=False)

    def _repr_html_(self) -> str:
        source = base64.b64encode(self.data).decode()
        if self.format == "mp4":
            return f'<video controls loop src="data:video/mp4;base64,{source}"></video>'
        kind = "svg+xml" if self.format == "svg" else self.format
        return f'<img alt="walkers on their track" src="data:image/{kind};base64,{source}">'


class Walker:
    """From a walker file, a run's folder or a name in the gallery. Options change its physics."""

    def __init__(self, source: Path, **physics: Option) -> None:
        self._entrant = _core.Entrant.load(source, keywords("Walker", physics))

    @classmethod
    def parse(cls, text: str, name: str = "walker", **physics: Option) -> Self:
        """From the text of a walker file."""
        walker = cls.__new__(cls)
        walker._entrant = _core.Entrant.parse(name, text, keywords("Walker", physics))
        return walker

    def programs(self, notation: Literal["infix", "sexpr", "dot"] = "infix") -> str:
        return self._entrant.programs(keywords("programs", {"notation": notation}))

    def score(self, starts: int | None = None, *, threads: int | None = None) -> Score:
        """By default on 256 starts."""
        settings = keywords("score", {"starts": starts, "threads": threads})
        facts, values, text, remark = self._entrant.score(settings)
        if remark:
            warnings.warn(remark.strip(), RuntimeWarning, stacklevel=2)
        return Score(facts["score"], facts["standard_error"], facts["falls"], values, text.strip())

    def replay(self, format: Format = "gif", *, out: Path = "", **options: Option) -> Picture:
        """As race() does, for this walker alone."""
        return race(self, format=format, out=out, **options)

    def __str__(self) -> str:
        return self.programs().rstrip()

    def __repr__(self) -> str:
        return f"<Walker {self._entrant.name}>"

    def _repr_html_(self) -> str:
        return self.replay("svg")._repr_html_()


def race(*walkers: Walker, format: Format = "gif", out: Path = "", **options: Option) -> Picture:
    """Draws walkers side by side: a video, or for png and svg a strobe picture.

    With `out` it is also saved, and the file's ending gives the format. The options are those of
    `strider replay`: start, begin, length, size and fps.
    """
    with tempfile.TemporaryDirectory() as folder:
        file = pathlib.Path(out or f"{folder}/race.{format}")
        _core.draw([walker._entrant for walker in walkers], file, keywords("race", options))
        return Picture(file.suffix[1:].lower(), file.read_bytes())


def evolve(*, out: Path = "", start: Path | Iterable[Path] = (), **options: Option) -> Result:
    """Does what `strider evolve` does. Walker(result.folder) is the champion.

    The run is saved in the new folder `out`, or else in one under runs/.
    """
    settings = keywords("evolve", options)
    ending = _core.solve("walker", "", False, paths_of(start), settings, out or "runs", not out)
    return result_of(ending)
