"""The Metropolis algorithm, and the hierarchical model of the batters."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

import solutions_lib as lib
from bayes_course.exercises import draws
from bayes_course.exercises.kinds import Arguments, Choice, Function, Mistake, Number
from coursekit.compare import Tolerance
from coursekit.values import Formula

BELL = Formula("-x**2 / 2")
LOW_BELL = Formula("-3000 - x**2 / 2")
POSITIVE_ONLY = Formula("-x if x > 0 else -np.inf")
RIDGE = Formula("-(x[0]**2 + (x[1] - x[0])**2) / 2")


def walk(rng: np.random.Generator, log_density: Formula, start: Any) -> Arguments:
    steps = draws.count(rng, 10, 16)
    jumps = rng.normal(0, 1.5, (steps, *np.shape(start))).round(2)
    return log_density, start, jumps, rng.uniform(0.01, 0.99, steps).round(3)


def walk_past_a_wall(rng: np.random.Generator) -> Arguments:
    """The start has a fourth decimal, so that no position is within rounding of the wall."""
    log_density, start, jumps, uniforms = walk(rng, POSITIVE_ONLY, draws.number(rng) + 0.0005)
    return log_density, start, np.append(-2, jumps[1:]), uniforms


def walker(accepts: Callable[[float, float, float], Any]) -> Callable[..., list]:
    """The walk under another rule, which is given the two log heights and the uniform."""

    def wrong(log_density: Any, start: Any, jumps: np.ndarray, uniforms: np.ndarray) -> list:
        chain = [start]
        for jump, uniform in zip(jumps, uniforms, strict=True):
            here, there = chain[-1], chain[-1] + jump
            chain.append(there if accepts(log_density(here), log_density(there), uniform) else here)
        return chain[1:]

    return wrong


def moves_only(log_density: Any, start: Any, jumps: np.ndarray, uniforms: np.ndarray) -> list:
    chain = [start, *lib.metropolis(log_density, start, jumps, uniforms)]
    return [new for old, new in pairwise(chain) if np.any(new != old)]


def record_and_priors(rng: np.random.Generator) -> Arguments:
    size = draws.count(rng, 3, 8)
    priors = rng.uniform(0.15, 0.4, size).round(3), rng.integers(5, 400, size)
    return draws.count(rng, 5, 25), draws.count(rng, 30, 60), *priors


def mean_concentration(likelihood: Callable[[np.ndarray], np.ndarray]) -> float:
    """The posterior mean, from a flat prior between 0 and 10."""
    rates = np.arange(0.0005, 10, 0.001)
    return float(np.average(rates, weights=likelihood(rates)))


def samples(rates: np.ndarray, litres: float, positive: int, clear: int) -> np.ndarray:
    """The likelihood of these results from samples of one size."""
    return lib.likelihood(1 - np.exp(-rates * litres), positive, clear)


walker_stays = Number(
    name="walker_stays",
    answer=(1 - lib.acceptance_probability(math.log(5), np.log([2, 8]))).mean(),
    decimals=2,
    mistakes=[
        Mistake(
            "forgot the coin",
            "That is the chance of refusing the lower house. It is proposed only half the time.",
            0.6,
        ),
        Mistake(
            "never went downhill",
            "A step down is not always refused. It is taken with the ratio of the heights.",
            0.5,
        ),
        Mistake(
            "gave the chance of moving down",
            "That is the chance of moving to the lower house. Staying is when that is refused.",
            0.2,
        ),
        Mistake(
            "gave the long-run share",
            "That is the share of all nights spent there. The question is about one step.",
            1 / 3,
        ),
    ],
    hints=[
        "Take the two proposals in turn. How probable is each, and how often is it refused?",
        "A step up is never refused.",
    ],
    why="Half the time the lower house is proposed, and three times in five that is refused. "
    "Those repeated records are how a high place collects its share.",
)

acceptance_probability = Function(
    name="acceptance_probability",
    reference=lib.acceptance_probability,
    examples=[(-2.0, -3.0), (-5.0, -1.0), (-0.5, -2.5)],
    draw=lambda rng: (
        here := draws.number(rng, -40, -5),
        round(here - draws.number(rng, 0.1, 4), 3),
    ),
    edges={
        "a step uphill": lambda rng: (draws.number(rng, -9, -5), draws.number(rng, -4, -1)),
        "a proposal of height 0": lambda rng: (draws.number(rng, -9, -1), -math.inf),
        "logs that are thousands below 0": lambda rng: (
            here := draws.number(rng, -5000, -2000),
            round(here - draws.number(rng, 0.1, 4), 3),
        ),
    },
    mistakes=[
        Mistake(
            "did not cap the ratio at 1",
            "A probability cannot be above 1. A step uphill is simply always taken.",
            lambda log_here, log_there: math.exp(log_there - log_here),
        ),
        Mistake(
            "turned the ratio over",
            "Your walker prefers to go down. The proposal's height goes on top.",
            lambda log_here, log_there: min(1, math.exp(log_here - log_there)),
        ),
        Mistake(
            "divided the logs",
            "A ratio of heights is a difference of their logs, and not a ratio of them.",
            lambda log_here, log_there: min(1, log_there / log_here),
        ),
        Mistake(
            "did not undo the log",
            "That uses the log of the ratio. Turn it back into a ratio with `np.exp`.",
            lambda log_here, log_there: min(1, log_there - log_here),
        ),
        Mistake(
            "undid the logs before dividing",
            "Both heights underflow to 0, and their ratio is lost. Subtract the logs first, and "
            "take `np.exp` of the difference.",
            lambda log_here, log_there: min(1, np.exp(log_there) / np.exp(log_here)),
        ),
    ],
    hints=[
        "The log of a ratio is a difference of logs.",
        "`np.exp(-np.inf)` is 0, so an impossible proposal needs no special care.",
    ],
    why="Only a difference of logs is used. Adding a constant to both changes nothing, which is "
    "why the evidence is never needed.",
)

metropolis = Function(
    name="metropolis",
    reference=lib.metropolis,
    examples=[
        (BELL, 0.5, [1.0, 2.0, -1.25, 1.0], [0.2, 0.5, 0.9, 0.6]),
        (BELL, 3.0, [-2.0, 1.0, 0.5], [0.7, 0.4, 0.3]),
    ],
    draw=lambda rng: walk(rng, BELL, draws.number(rng, -2, 2)),
    edges={
        "a proposal of height 0": walk_past_a_wall,
        "logs that are thousands below 0": lambda rng: walk(rng, LOW_BELL, draws.number(rng)),
        "two parameters": lambda rng: walk(rng, RIDGE, rng.normal(size=2).round(2)),
    },
    tolerance=Tolerance(absolute=1e-9),
    mistakes=[
        Mistake(
            "recorded only the moves",
            "Your chain is too short. When a proposal is refused, record the old position again.",
            moves_only,
        ),
        Mistake(
            "only climbed",
            "Your walker never steps down, so it finds the peak and stays there. Use the uniform.",
            walker(lambda here, there, uniform: there > here),
        ),
        Mistake(
            "turned the test round",
            "Move when the uniform is below the acceptance probability, and not above it.",
            walker(lambda here, there, uniform: uniform > lib.acceptance_probability(here, there)),
        ),
        Mistake(
            "recorded the start",
            "Your chain is one too long. Record the position after each jump, and not the start.",
            lambda log_density, start, jumps, uniforms: [
                start,
                *lib.metropolis(log_density, start, jumps, uniforms),
            ],
        ),
    ],
    hints=[
        "Keep the position in a variable, and go through `zip(jumps, uniforms)`.",
        "In each round: propose, perhaps move, and record the position either way.",
        "Write `there = here + jump`. With arrays, `+=` would also change what you have recorded.",
    ],
    why="The walk needs nothing but the ratio of two heights at a time. So the same lines serve "
    "for any prior, any likelihood and any number of parameters.",
)

nearly_all_accepted = Choice(
    name="nearly_all_accepted",
    answer="D",
    mistakes=[
        Mistake(
            "took a high acceptance rate for success",
            "Which proposals are nearly always accepted? How far does such a walker get?",
            "A",
        ),
        Mistake(
            "thought that long jumps are accepted more",
            "A long jump usually lands far out in a tail. Is that often accepted?",
            "B",
        ),
        Mistake(
            "thought that a walker at the peak accepts more",
            "From the peak every step is downhill. And a sampler should not stay at the peak.",
            "C",
        ),
    ],
    hints=[
        "A proposal is almost sure to be accepted when the two heights are almost equal.",
        "When are here and there almost equally high, step after step?",
    ],
    why="Tiny jumps barely change the height, so nearly all are accepted, and the walker barely "
    "moves. A good chain refuses a half or more of its proposals.",
)

bacteria_per_litre = Number(
    name="bacteria_per_litre",
    answer=mean_concentration(lambda r: samples(r, 1, 4, 1) * samples(r, 0.1, 1, 4)),
    decimals=1,
    mistakes=[
        Mistake(
            "took a positive test for exactly one bacterium",
            "That counts one bacterium in each positive sample. There may have been several.",
            mean_concentration(lambda r: r**5 * np.exp(-5.5 * r)),
        ),
        Mistake(
            "ignored the sizes of the samples",
            "That is too low. A small sample is far more often clear than a litre, and a "
            "positive one may hold several bacteria.",
            mean_concentration(lambda r: samples(r, 1, 5, 5)),
        ),
        Mistake(
            "gave the peak",
            "That is about where the posterior peaks. It is lopsided, so its mean is elsewhere.",
            1.724,
        ),
        Mistake(
            "left out the clear samples",
            "A clear sample is data too. Without those, nothing holds the concentration down.",
            mean_concentration(lambda r: samples(r, 1, 4, 0) * samples(r, 0.1, 1, 0)),
        ),
    ],
    hints=[
        "The number of bacteria in a sample is a Poisson count (lesson 27). How probable is 0?",
        "Write the log posterior, with -np.inf outside 0 to 10, and take 50,000 steps or so.",
    ],
    why="A sample of v litres is clear with probability exp(-rate × v), so the posterior is "
    "neither a Beta nor a Gamma. The sampler does not mind: only the log height changed.",
)

pooled_forecast = Function(
    name="pooled_forecast",
    reference=lib.pooled_forecast,
    examples=[(3, 4, [0.25, 0.5], [4, 12]), (18, 45, [0.25, 0.27, 0.3], [20, 900, 100])],
    draw=record_and_priors,
    mistakes=[
        Mistake(
            "averaged the priors first",
            "You forecast from one average prior. Forecast under each draw, and average those.",
            lambda hits, at_bats, means, sample_sizes: lib.pooled_forecast(
                hits, at_bats, [means.mean()], [sample_sizes.mean()]
            ),
        ),
        Mistake(
            "did not average",
            "You have a forecast for each draw. Return their average.",
            lambda hits, at_bats, means, sample_sizes: (
                (sample_sizes * means + hits) / (sample_sizes + at_bats)
            ),
        ),
        Mistake(
            "ignored the player's own record",
            "That is the forecast for a newcomer. Update each prior with his hits and outs.",
            lambda hits, at_bats, means, sample_sizes: means.mean(),
        ),
    ],
    hints=[
        "If one draw were the true prior, what would his posterior mean be? Lesson 25 has it.",
        "That formula works on whole arrays. The draws are equally weighted.",
    ],
    why="It is model averaging once more, with priors as the models. The draws that allow real "
    "differences between players get their say, which one fitted prior denied them.",
)

EXERCISES = [
    walker_stays,
    acceptance_probability,
    metropolis,
    nearly_all_accepted,
    bacteria_per_litre,
    pooled_forecast,
]
