"""An answer of symbolic regression."""

from collections.abc import Sequence
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .options import keywords


class Formula:
    """A formula as `regress` prints it.

    `names` are the variables of a table's columns; by default the formula's own, as they first occur.
    """

    def __init__(self, text: str, names: Sequence[str] | None = None) -> None:
        self._model = _core.Model(text, names)
        self.text = text
        self.names = self._model.names

    def __call__(self, rows: ArrayLike) -> NDArray[np.float64]:
        """Its value in each row. The columns of a data frame are matched by name."""
        if hasattr(rows, "columns"):
            columns = _core.python_names([str(name) for name in rows.columns])
            if lacking := [name for name in self.names if name not in columns]:
                raise _core.InputError(f"the table lacks the columns {', '.join(lacking)}")
            rows = np.asarray(rows)[:, [columns.index(name) for name in self.names]]
        return self._model.predict(np.asarray(rows, dtype=float))

    def export(self, language: Literal["python", "sympy", "latex", "c"]) -> str:
        return self._model.export(keywords("export", {"language": language}))

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Formula({self.text!r}, {self.names!r})"

    def __reduce__(self) -> tuple[type[Self], tuple[str, list[str]]]:
        return type(self), (self.text, self.names)

    def _repr_latex_(self) -> str:
        return f"${self.export('latex').strip()}$"
