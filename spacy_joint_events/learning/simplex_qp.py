"""The small quadratic program inside the one-slack SVM."""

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
