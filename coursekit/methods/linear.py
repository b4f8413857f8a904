"""The linear model Y = b₀ + XB + error, fitted by least squares. Regression and MANOVA rest on it.

X'X is never formed, since that would lose twice as many digits as the data do. One QR
factorization of the centred [X | Y] leaves a small triangle, from which all else follows:

    | R  Z |    B solves RB = Z. The predictors explain Z'Z,
    | 0  U |    and the sums of squares and products of the residuals are E = U'U.
"""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from coursekit.data.checks import Floats
from coursekit.data.matching import frame, positions, quoted
from coursekit.markup.text import counted
from coursekit.methods.algebra import qr_triangle
from coursekit.methods.descriptive import centre, dependent_columns
from coursekit.methods.summary import mean_of


class LinearModel:
    """Takes two checked tables with the same rows: the predictors `x` and the responses `y`.

    >>> fitness = ck.load("fitness")
    >>> model = LinearModel(fitness[["chins", "situps", "jumps"]], fitness[["waist"]])
    >>> model.intercepts.round(4).tolist(), model.error_df
    ([40.5979], 16)
    """

    def __init__(self, x: pd.DataFrame, y: pd.DataFrame) -> None:
        _require_rows(x)
        self.x, self.y, self._k = x, y, x.shape[1]
        self._centred = centre(x).to_numpy(), centre(y).to_numpy()
        self._triangle = qr_triangle(np.hstack(self._centred))
        self.error_df = len(x) - self._k - 1
        _require_independent(x, self._triangle[: self._k, : self._k])

    @cached_property
    def slopes(self) -> pd.DataFrame:
        """B, with a row for each predictor and a column for each response."""
        z = self._triangle[: self._k, self._k :]
        return frame(self._solve(z), self.x.columns, self.y.columns)

    @property
    def intercepts(self) -> pd.Series:
        """b₀ = ȳ − B'x̄, since the fit passes through the means."""
        return mean_of(self.y) - mean_of(self.x) @ self.slopes

    @cached_property
    def residuals(self) -> pd.DataFrame:
        x, y = self._centred
        return frame(y - x @ self.slopes.to_numpy(), self.y.index, self.y.columns)

    @property
    def error(self) -> pd.DataFrame:
        """E, the sums of squares and products of the residuals."""
        u = self._triangle[self._k :, self._k :]
        return frame(u.T @ u, self.y.columns)

    def explained_by(self, predictors: Any) -> pd.DataFrame:
        """H, the rise in E if these predictors were left out and the others kept."""
        last = positions(predictors, self.x.columns)
        first = np.setdiff1d(np.arange(self._k), last)
        order = [*first, *last, *range(self._k, self._triangle.shape[1])]
        # With these predictors put last, their rows of Z hold what they add to the others.
        z = qr_triangle(self._triangle[:, order])[len(first) : self._k, self._k :]
        return frame(z.T @ z, self.y.columns)

    def predict(self, x: pd.DataFrame) -> pd.DataFrame:
        """The fitted responses for a table with the predictors' columns, in their order."""
        fitted = mean_of(self.y).to_numpy() + self._gaps(x) @ self.slopes.to_numpy()
        return frame(fitted, x.index, self.y.columns)

    def leverage(self, x: pd.DataFrame) -> pd.Series:
        """h for each row: its fitted value has the variance hσ². At x = 0, so has the intercept."""
        whitened = self._solve(self._gaps(x).T, transposed=True)
        return pd.Series(1 / len(self.x) + (whitened**2).sum(axis=0), index=x.index)

    @property
    def slope_variances(self) -> pd.Series:
        """The diagonal of (X'X)⁻¹ for centred X. Times σ², it gives the variance of each slope."""
        return pd.Series((self._solve(np.eye(self._k)) ** 2).sum(axis=1), index=self.x.columns)

    def _gaps(self, x: pd.DataFrame) -> Floats:
        # In two moves, as `centre` makes them, so that a large offset costs no digits.
        return x.to_numpy() - self.x.to_numpy()[0] + self._centred[0][0]

    def _solve(self, right: Floats, transposed: bool = False) -> Floats:
        # Not `solve_triangular`, which sets every core spinning for even the smallest system.
        from scipy.linalg.blas import dtrsm

        return dtrsm(1.0, self._triangle[: self._k, : self._k], right, trans_a=transposed)


def _require_rows(x: pd.DataFrame) -> None:
    n, k = x.shape
    if n < k + 2:
        raise ValueError(
            f"An intercept and {counted(k, 'predictor')} need at least {k + 2:,} rows, so that "
            f"some error is left to measure, and there are {n:,}. Keep fewer predictors."
        )


def _require_independent(x: pd.DataFrame, r: Floats) -> None:
    # R has the singular values of the centred X. If none is small, the slow search is spared.
    sizes = np.abs(r).sum(axis=0) + np.abs(x.to_numpy()[0]) * np.sqrt(len(x))
    if sizes.all() and np.linalg.svd(r / sizes, compute_uv=False)[-1] > 1e-7:
        return
    if dependent := dependent_columns(x):
        raise ValueError(
            f"The predictors {quoted(dependent)} are constant or linearly dependent, so their "
            f"slopes cannot be told apart. Leave out {quoted(dependent[-1:])}."
        )
