"""Genetic programming and local search. docs/python.md is the manual.

The scikit-learn estimator is strider.sklearn.SymbolicRegressor.
"""

from ._core import InputError
from ._core import version as __version__
from .formula import Formula
from .objective import Optimizer, minimize
from .problems import resume, solve
from .result import Result
from .space import Variable, bits, choice, integer, permutation, real
from .walker import Picture, Score, Walker, evolve, race

__all__ = [
    "Formula",
    "InputError",
    "Optimizer",
    "Picture",
    "Result",
    "Score",
    "Variable",
    "Walker",
    "__version__",
    "bits",
    "choice",
    "evolve",
    "integer",
    "minimize",
    "permutation",
    "race",
    "real",
    "resume",
    "solve",
]
