"""Searches on the bundled problems."""

import os
from collections.abc import Iterable
from numbers import Integral
from typing import cast

from . import _core
from .instances import Instance, text_of
from .options import Option, Path, keywords
from .result import Result, result_of


def solve(
    problem: str,
    instance: Path | int | Instance = "",
    *,
    out: Path = "",
    start: Path | Iterable[Path] = (),
    **options: Option,
) -> Result:
    """Does what `strider solve` does. The instance is the command's INPUT, or else arrays.

    `out` names a new folder for the run, and `start` files of solutions to begin from.
    """
    if isinstance(instance, Integral):
        instance = str(instance)
    is_text = not isinstance(instance, str | os.PathLike)
    given = text_of(problem, instance) if is_text else os.fsencode(cast(Path, instance))
    settings = keywords("solve", options)
    return result_of(_core.solve(problem, given, is_text, paths_of(start), settings, out, False))


def resume(folder: Path, **options: Option) -> Result:
    """Goes on with a run. A count is a total for the whole run, and a time is counted from now."""
    return result_of(_core.resume(folder, keywords("resume", options)))


def paths_of(paths: Path | Iterable[Path]) -> list[bytes]:
    listed = [paths] if isinstance(paths, str | os.PathLike) else paths
    return [os.fsencode(path) for path in listed]
