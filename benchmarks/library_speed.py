"""Time solutions_lib against the scipy.stats call that gives the same result.

Run `python benchmarks/library_speed.py`. Each figure is SciPy's time over ours, so above 1 we are
faster. The targets are 2 on one value and 1 on a million.
"""

import time
import timeit
from collections.abc import Callable

import numpy as np
from scipy import stats

import solutions_lib as lib

TARGETS = {1: 2.0, 1_000_000: 1.0}
Call = Callable[[], object]


def cases(size: int) -> dict[str, tuple[Call, Call]]:
    """Name: (ours, SciPy's), on `size` values."""
    rng = np.random.default_rng(0)
    theta = 0.4 if size == 1 else rng.uniform(0.01, 0.99, size)
    alpha = 8.0 if size == 1 else rng.uniform(1, 50, size)
    rows = rng.dirichlet([2, 3, 4], None if size == 1 else size)
    columns = np.ascontiguousarray(rows.T)  # Each side gets the layout that it asks for.
    return {
        "binomial_probability": (
            lambda: lib.binomial_probability(theta, 7, 3),
            lambda: stats.binom.pmf(7, 10, theta),
        ),
        "log_likelihood": (
            lambda: lib.log_likelihood(theta, 1, 0),
            lambda: stats.bernoulli.logpmf(1, theta),
        ),
        "beta_pdf": (lambda: lib.beta_pdf(theta, 8, 4), lambda: stats.beta.pdf(theta, 8, 4)),
        "beta_log_pdf": (
            lambda: lib.beta_log_pdf(theta, 8, 4),
            lambda: stats.beta.logpdf(theta, 8, 4),
        ),
        "beta_cdf": (lambda: lib.beta_cdf(theta, 8, 4), lambda: stats.beta.cdf(theta, 8, 4)),
        "beta_mean": (lambda: lib.beta_mean(alpha, 4), lambda: stats.beta.mean(alpha, 4)),
        "beta_variance": (lambda: lib.beta_variance(alpha, 4), lambda: stats.beta.var(alpha, 4)),
        "credible_interval": (
            lambda: lib.credible_interval(alpha, 4, 0.95),
            lambda: stats.beta.interval(0.95, alpha, 4),
        ),
        "dirichlet_log_pdf": (
            lambda: lib.dirichlet_log_pdf(rows, [2, 3, 4]),
            lambda: stats.dirichlet.logpdf(columns, [2, 3, 4]),
        ),
    }


def speed_up(ours: Call, theirs: Call, number: int) -> float:
    """The ratio of the best processor times, taken in turns so that load affects both alike."""
    np.testing.assert_allclose(ours(), theirs(), rtol=1e-9, atol=1e-12)
    times: list[list[float]] = []
    while len(times) < 7 and np.sum(times) < 2:
        times.append(
            [timeit.timeit(call, timer=time.process_time, number=number) for call in (ours, theirs)]
        )
    our_best, their_best = np.min(times, axis=0)
    return float(their_best / our_best)


def main() -> None:
    for size, target in TARGETS.items():
        print(f"{size:,} at a time (target {target:g}x)")
        for name, (ours, theirs) in cases(size).items():
            ratio = speed_up(ours, theirs, number=200 if size == 1 else 1)
            print(f"  {name:22}{ratio:6.2f}x{'' if ratio >= target else '  below target'}")


if __name__ == "__main__":
    main()
