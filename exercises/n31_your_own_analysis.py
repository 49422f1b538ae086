"""Choosing a model for a story, and reporting what it says."""

import numpy as np

import solutions_lib as lib
from bayes_course.exercises import draws
from bayes_course.exercises.kinds import Choice, Function, Mistake, Number

DEMANDS = np.arange(40)


def stock_for(probabilities: np.ndarray) -> int:
    """The least stock that covers the demand with probability 0.95."""
    return int(np.searchsorted(probabilities.cumsum(), 0.95))


likelihood_for_no_shows = Choice(
    name="likelihood_for_no_shows",
    answer="C",
    mistakes=[
        Mistake(
            "took any count for a Poisson count",
            "A Poisson count has no ceiling. Can a day have more no-shows than bookings?",
            "A",
        ),
        Mistake(
            "treated the daily shares as equally precise",
            "Is a share out of 3 bookings as precise as one out of 40? Can it go below 0?",
            "B",
        ),
        Mistake(
            "took the prior's family for the likelihood",
            "A Beta describes what you believe about a share. What produces the counts?",
            "D",
        ),
    ],
    hints=[
        "Think of one booking. What can happen to it?",
        "Each day's count comes with the most that it could have been.",
    ],
    why="Each booking is a flip, so each day is a binomial count out of its own total. Whether "
    "one theta serves for every day is then something to check.",
)

summarize_draws = Function(
    name="summarize_draws",
    reference=lib.summarize_draws,
    examples=[([9.0, 0.0, 1.0, 2.0, 4.0], 0.5), ([0.5, 3.0, 1.5, 8.0, 2.0, 1.0], 0.6)],
    draw=lambda rng: (
        rng.gamma(2, 3, draws.count(rng, 15, 40)).round(2),
        draws.number(rng, 0.5, 0.95),
    ),
    mistakes=[
        Mistake(
            "gave the median",
            "Your first number is the median. The task asks for the mean.",
            lambda draws, mass: (np.median(draws), *lib.summarize_draws(draws, mass)[1:]),
        ),
        Mistake(
            "left the whole remainder in each tail",
            "What lies outside the interval is shared between two tails, half in each.",
            lambda draws, mass: (draws.mean(), *np.quantile(draws, [1 - mass, mass])),
        ),
        Mistake(
            "always gave a 95% interval",
            "That is the 95% interval. Use the `mass` that you were given.",
            lambda draws, mass: lib.summarize_draws(draws, 0.95),
        ),
        Mistake(
            "gave shares to np.percentile",
            "`np.percentile` counts from 0 to 100. `np.quantile` takes shares from 0 to 1.",
            lambda draws, mass: (
                draws.mean(),
                *np.percentile(draws, [(1 - mass) / 2, (1 + mass) / 2]),
            ),
        ),
    ],
    hints=[
        "How much of the posterior lies below the interval, and how much below its top?",
        "Those two shares are what `np.quantile` needs.",
    ],
    why="Any function of the parameters can be worked out draw by draw. So these few lines "
    "summarise a difference, a ratio or a prediction just as well.",
)

crossing_is_safer = Number(
    name="crossing_is_safer",
    answer=lib.chance_rate_is_higher(1 + 2, 1 + 9, 1 + 12, 1 + 24),
    decimals=2,
    mistakes=[
        Mistake(
            "compared the counts and ignored the exposures",
            "That is too sure. Did you allow for the second period being much shorter?",
            lib.chance_rate_is_higher(3, 1, 13, 1),
        ),
        Mistake(
            "treated the old rate as known",
            "The old rate comes from only 12 incidents, so it has a posterior too.",
            lib.gamma_cdf(13 / 25, 3, 10),
        ),
        Mistake(
            "found the chance that it is worse",
            "That is the probability that the rate has gone up.",
            lib.chance_rate_is_higher(13, 25, 3, 10),
        ),
    ],
    hints=[
        "There are two unknown rates, and each has its own record.",
        "Draw from both posteriors, and count, as for the letters of lesson 24.",
    ],
    why="The posteriors are Gamma(13, 25) and Gamma(3, 10). Twelve against two sounds decisive, "
    "but with so few months the crossing may well have made no difference.",
)

spares_to_carry = Number(
    name="spares_to_carry",
    answer=stock_for(lib.count_predictive(DEMANDS, 2 + 5, 1 + 2, 4)),
    decimals=0,
    mistakes=[
        Mistake(
            "plugged in the mean rate",
            "That would do if the rate were known. It may be higher than its mean.",
            stock_for(lib.poisson_probability(DEMANDS, 7 / 3, 4)),
        ),
        Mistake(
            "stocked for the expected number",
            "That is about the number to expect, which runs out on one voyage in three.",
            10,
        ),
        Mistake(
            "stocked for one month",
            "That covers one month. The voyage lasts for four.",
            stock_for(lib.count_predictive(DEMANDS, 7, 3, 1)),
        ),
        Mistake(
            "used the maker's figure alone",
            "That is what the prior asks for. The ship has a record of its own too.",
            stock_for(lib.count_predictive(DEMANDS, 2, 1, 4)),
        ),
    ],
    hints=[
        "Is the question about a parameter, or about a count that is yet to come?",
        "Find that count's distribution, and the first point at which its running total is enough.",
        "It is lesson 27's negative binomial, for the posterior Gamma and an exposure of 4.",
    ],
    why="The posterior is Gamma(7, 3), which expects about nine clogs. Luck and doubt about "
    "the rate together call for twice as many spares.",
)

EXERCISES = [likelihood_for_no_shows, crossing_is_safer, spares_to_carry, summarize_draws]
