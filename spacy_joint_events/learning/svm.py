"""The one-slack structural SVM, by cutting planes (Joachims, Finley and Yu 2009)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def minimise_on_simplex(gram: Array, linear: Array, start: Array) -> Array:
    """min x'Gx / 2 - linear'x over x >= 0 with the sum of `start`, by an active set.

    Each call differs from the last by one variable, so a warm start needs few steps.
    """
    x, total = start.copy(), start.sum()
    ridge = 1e-10 * max(gram.diagonal().max(), 1e-12)
    free = x > 0
    for _ in range(10 * len(x) + 100):
        size = int(free.sum())
        system = np.ones((size + 1, size + 1))
        system[:size, :size] = gram[np.ix_(free, free)] + ridge * np.eye(size)
        system[size, size] = 0
        goal = np.zeros_like(x)
        goal[free] = np.linalg.solve(system, np.append(linear[free], total))[:size]
        if (negative := np.flatnonzero(goal < 0)).size:
            # Go as far as the bounds allow, and fix the variable that stops us.
            shares = x[negative] / (x[negative] - goal[negative])
            x = np.maximum(x + shares.min() * (goal - x), 0)
            blocked = negative[shares.argmin()]
            x[blocked], free[blocked] = 0, False
            continue
        x = goal
        gradient = gram @ x - linear
        steepest = gradient.argmin()
        if free[steepest] or gradient[steepest] > gradient[free].min() - 1e-9:
            break
        free[steepest] = True
    return x


_CACHE_SIZE = 20
_IDLE_ROUNDS = 50


class Structured(Protocol):
    """All that the SVM sees of a task."""

    def most_violated(self, weights: Array) -> tuple[float, Array]:
        """For the structure with the highest score plus loss: its loss, and f(gold) - f(it)."""

    def much_violated(self, weights: Array) -> tuple[float, Array]:
        """The same for a good guess at that structure, found quickly."""


@dataclass(frozen=True)
class Fitted:
    """The optimum lies between `objective` less `gap`, and `objective`."""

    weights: Array
    objective: float
    gap: float
    oracle_calls: int


class OneSlackSvm:
    """min |w|^2 / 2 + C * (the mean over instances of the margin-rescaled hinge loss)"""

    def __init__(self, instances: Sequence[Structured], size: int, *, c: float) -> None:
        self._instances, self._c = instances, c
        # Each instance's recent structures. Zeros stand for gold, which is always among them.
        self._losses = np.zeros((len(instances), _CACHE_SIZE))
        self._directions = np.zeros((len(instances), _CACHE_SIZE, size), np.float32)
        self._last_used = np.zeros((len(instances), _CACHE_SIZE), int)
        # The working set, where the first plane says that the slack is not negative.
        self._planes, self._offsets = np.zeros((1, size)), np.zeros(1)
        self._duals, self._idle = np.array([float(c)]), np.zeros(1, int)
        self._round = 0

    def _remember(self, structures: Sequence[tuple[float, Array]]) -> None:
        """Cache a structure for each instance, in place of its least recently used."""
        self._round += 1
        slots = self._last_used[:, 1:].argmin(axis=1) + 1
        for row, (slot, (loss, direction)) in enumerate(zip(slots, structures, strict=True)):
            self._losses[row, slot], self._directions[row, slot] = loss, direction
            self._last_used[row, slot] = self._round

    def fit(
        self, tolerance: float = 0.01, report: Callable[[Fitted], None] | None = None
    ) -> Fitted:
        """Stop when the oracle proves the objective to be within `tolerance` of the optimum.

        Planes come from the cache, then from guesses, and from the oracle only when those
        have little to add. Far from the optimum, the oracle's problems are its hardest.
        """
        calls, enough = 0, tolerance / 2
        while True:
            while self._cut(self._weights, enough)[2]:
                pass
            weights = self._weights
            self._remember([instance.much_violated(weights) for instance in self._instances])
            objective, gap, was_cut = self._cut(weights, tolerance * 0.75)
            if not was_cut:
                self._remember([instance.most_violated(weights) for instance in self._instances])
                calls += 1
                objective, gap, was_cut = self._cut(weights, tolerance)
                if report:
                    report(Fitted(weights, objective, gap, calls))
                if not was_cut:
                    return Fitted(weights, objective, gap, calls)
            enough = max(tolerance / 2, gap / objective / 10)

    @property
    def _weights(self) -> Array:
        return self._duals @ self._planes

    def _cut(self, weights: Array, tolerance: float) -> tuple[float, float, bool]:
        """Add the cache's most violated plane if the gap is large. Return objective and gap."""
        self._round += 1
        count, _, size = self._directions.shape
        margins = self._directions.reshape(-1, size) @ weights.astype(np.float32)
        chosen = np.arange(count), (self._losses - margins.reshape(count, -1)).argmax(axis=1)
        self._last_used[chosen] = self._round
        plane = self._directions[chosen].mean(axis=0, dtype=np.float64)
        offset = self._losses[chosen].mean()
        objective = float(weights @ weights / 2 + self._c * (offset - plane @ weights))
        gap = objective - float(self._duals @ self._offsets - weights @ weights / 2)
        if gap <= tolerance * objective + 1e-9:
            return objective, gap, False

        self._idle = np.where(self._duals > 0, 0, self._idle + 1)
        kept = self._idle < _IDLE_ROUNDS
        kept[0] = True
        self._planes = np.vstack([self._planes[kept], plane])
        self._offsets = np.append(self._offsets[kept], offset)
        self._idle = np.append(self._idle[kept], 0)
        start = np.append(self._duals[kept], 0)
        self._duals = minimise_on_simplex(self._planes @ self._planes.T, self._offsets, start)
        return objective, gap, True
