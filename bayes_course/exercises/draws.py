"""Random inputs that several notebooks' exercises share."""

import numpy as np


def table(rng: np.random.Generator, *shape: int) -> np.ndarray:
    """A distribution with no zeros, in thousandths so that it is easy to read."""
    size = int(np.prod(shape))
    counts = 1 + rng.multinomial(1000 - size, rng.dirichlet(np.full(size, 2.0)))
    return (counts / 1000).reshape(shape)


def sizes(rng: np.random.Generator, variables: int) -> list[int]:
    """Different domain sizes from 2 up, so that a wrong axis shows in the shape."""
    return rng.permutation(np.arange(2, max(variables + 2, 5)))[:variables].tolist()


def count(rng: np.random.Generator, low: int = 1, high: int = 40) -> int:
    return int(rng.integers(low, high + 1))


def number(rng: np.random.Generator, low: float = 0.05, high: float = 0.95) -> float:
    return round(float(rng.uniform(low, high)), 3)
