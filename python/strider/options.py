"""Keyword arguments, as the options that the command takes with --set."""

import os
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from . import _core

Path: TypeAlias = str | os.PathLike[str]
Option: TypeAlias = Path | float | bool | Sequence[str | float] | None


def keywords(call: str, options: Mapping[str, Option]) -> _core.Keywords:
    """`call` stands before an option's name in an error. None leaves the default."""
    texts = {key: _text(value) for key, value in options.items() if value is not None}
    return _core.Keywords(call, texts)


def _text(value: object) -> str:
    if isinstance(value, str | os.PathLike):
        return os.fspath(value)
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays
        value = value.tolist()
    if isinstance(value, Sequence):
        return ",".join(map(_text, value))
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e18:
        value = int(value)  # as in evaluations=1e5
    return str(value).lower()
