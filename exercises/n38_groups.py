"""Exchangeability and partial pooling, with a Gamma population of Poisson rates."""

import numpy as np
from scipy import stats

import solutions_lib as lib
from bayes_course.exercises import draws
from bayes_course.exercises.kinds import Arguments, Choice, Function, Mistake, Number


def population_and_records(rng: np.random.Generator, groups: int = 0) -> Arguments:
    mean, spread = draws.number(rng, 1.2, 3), draws.number(rng, 0.3, 0.9)
    exposures = rng.integers(4, 40, groups or draws.count(rng, 3, 7)) / 2
    return mean, spread, rng.poisson(mean * exposures), exposures


def with_an_empty_record(rng: np.random.Generator) -> Arguments:
    mean, spread, counts, exposures = population_and_records(rng)
    return mean, spread, np.append(counts, 0), np.append(exposures, 0.5)


def joint_draws(rng: np.random.Generator) -> Arguments:
    """Without ties. Every group leads at least once."""
    groups = draws.count(rng, 3, 5)
    rows = draws.count(rng, 11, 29)
    table = rng.permutation(rows * groups).reshape(rows, groups) / 100
    return (np.round(table + 2 * np.eye(rows, groups), 2),)


def last_never_leads(rng: np.random.Generator) -> Arguments:
    (table,) = joint_draws(rng)
    return (np.column_stack([table + 1, rng.permutation(len(table)) / 100]).round(2),)


def pooled(mean: float, spread: float, count: float, exposure: float) -> float:
    return float(lib.partly_pooled_rates(mean, spread, [count], [exposure])[0])


def log_chances(
    mean: float, spread: float, counts: np.ndarray, exposures: np.ndarray
) -> np.ndarray:
    alpha, beta = lib.gamma_from_spread(mean, spread)
    return np.asarray(stats.nbinom.logpmf(counts, alpha, beta / (beta + exposures)))


RECORDS = [(2.0, 0.5, [9, 1, 30], [2.0, 4.0, 12.0]), (0.7, 0.2, [25, 3], [20.0, 10.0])]

not_exchangeable = Choice(
    name="not_exchangeable",
    answer="C",
    mistakes=[
        Mistake(
            "took exchangeable to mean equal",
            "Their rates surely differ. But can you say, in advance, whose is the higher?",
            "A",
        ),
        Mistake(
            "thought that an odd one out breaks exchangeability",
            "Any of the ten could be the worn one. Would shuffling the labels change your beliefs?",
            "B",
        ),
        Mistake(
            "confused the rates with the counts",
            "The counts will differ with the time watched. Does that say whose rate is higher?",
            "D",
        ),
    ],
    hints=[
        "Swap the labels of bicycles 1 and 10. Would you now bet differently on number 1?",
        "Look for knowledge that is tied to particular bicycles, and bears on their rates.",
    ],
    why="The label tells you the surface, and the surface bears on the rate. The bicycles on one "
    "surface may still be exchangeable among themselves.",
)

eighth_corps_rate = Number(
    name="eighth_corps_rate",
    answer=pooled(0.7, 0.2, 7, 20),
    mistakes=[
        Mistake(
            "took the standard deviation for the variance",
            "The spread d is a standard deviation. The Gamma's variance is its square.",
            pooled(0.7, 0.2**0.5, 7, 20),
        ),
        Mistake(
            "did not pool",
            "That is the corps's own record. Add the population's imaginary record to it.",
            7 / 20,
        ),
        Mistake(
            "went exactly halfway",
            "The two are not worth the same. Weigh each by its years.",
            (0.35 + 0.7) / 2,
        ),
        Mistake(
            "swapped alpha and beta",
            "Alpha counts the imaginary deaths, and beta the imaginary years.",
            (17.5 + 7) / (12.25 + 20),
        ),
    ],
    hints=[
        "Divide the formula for the mean by the formula for the variance. What is left?",
        "The posterior adds the deaths to alpha, and the years to beta.",
    ],
    why="The population is worth 12.25 deaths in 17.5 years. That is nearly as long as the corps's "
    "own record, so the estimate moves nearly halfway.",
)

partly_pooled_rates = Function(
    name="partly_pooled_rates",
    reference=lib.partly_pooled_rates,
    examples=RECORDS,
    draw=population_and_records,
    edges={"a group with no events": with_an_empty_record},
    mistakes=[
        Mistake(
            "took the spread for a variance",
            "`spread` is a standard deviation. Square it to get the Gamma's variance.",
            lambda mean, spread, counts, exposures: lib.partly_pooled_rates(
                mean, spread**0.5, counts, exposures
            ),
        ),
        Mistake(
            "pooled completely",
            "You added up all the records. Each group updates the prior with its own alone.",
            lambda mean, spread, counts, exposures: pooled(
                mean, spread, counts.sum(), exposures.sum()
            ),
        ),
        Mistake(
            "did not pool",
            "Those are the groups' own records. Add the population's imaginary record to each.",
            lambda mean, spread, counts, exposures: counts / exposures,
        ),
        Mistake(
            "swapped alpha and beta",
            "Alpha is the imaginary count, and beta the imaginary exposure.",
            lambda mean, spread, counts, exposures: (
                (mean / spread**2 + counts) / (mean**2 / spread**2 + exposures)
            ),
        ),
    ],
    hints=[
        "Do with the names what you just did with the numbers: beta, then alpha, then the update.",
        "A number plus an array is an array, so no loop is needed.",
    ],
    why="Each estimate is a weighted average of the population's mean and the group's own rate. "
    "The weights are beta and the group's exposure.",
)

gap_between_wards = Number(
    name="gap_between_wards",
    answer=pooled(4, 1, 72, 12) - pooled(4, 1, 5, 0.5),
    decimals=2,
    mistakes=[
        Mistake(
            "compared the raw records",
            "That is the inspector's comparison. How much of a short record is luck?",
            72 / 12 - 5 / 0.5,
        ),
        Mistake(
            "mixed nights with thousands of nights",
            "The rate is for a thousand nights, so the exposures must be in thousands too.",
            pooled(4, 1, 72, 12_000) - pooled(4, 1, 5, 500),
        ),
        Mistake(
            "subtracted the other way",
            "The question asks for the large ward's mean minus the small ward's.",
            pooled(4, 1, 5, 0.5) - pooled(4, 1, 72, 12),
        ),
        Mistake(
            "pulled both wards equally",
            "The wards do not both move halfway. The longer record resists the pull better.",
            (6 - 10) / 2,
        ),
    ],
    hints=[
        "Take a thousand nights as the unit of exposure. What record is the population worth?",
        "Update that prior for each ward separately, and compare the two means.",
    ],
    why="The small ward's rate of 10 shrinks to 4.67, and the large ward's 6 only to 5.5. The "
    "worse record belongs to the ward that is probably the safer.",
)

groups_log_likelihood = Function(
    name="groups_log_likelihood",
    reference=lib.groups_log_likelihood,
    examples=RECORDS,
    draw=population_and_records,
    edges={
        "a group with no events": with_an_empty_record,
        "hundreds of groups": lambda rng: population_and_records(rng, 400),
    },
    mistakes=[
        Mistake(
            "did not add up the groups",
            "You have a log probability for each group. Return their sum.",
            log_chances,
        ),
        Mistake(
            "multiplied the logs",
            "The probabilities multiply, so their logs add.",
            lambda *given: np.prod(log_chances(*given)[:50]),
        ),
        Mistake(
            "took the spread for a variance",
            "`spread` is a standard deviation. Square it to get the Gamma's variance.",
            lambda mean, spread, counts, exposures: lib.groups_log_likelihood(
                mean, spread**0.5, counts, exposures
            ),
        ),
        Mistake(
            "gave every group the mean rate",
            "That is a Poisson at the mean, which is complete pooling. The spread must matter.",
            lambda mean, spread, counts, exposures: stats.poisson.logpmf(
                counts, mean * exposures
            ).sum(),
        ),
        Mistake(
            "ignored the exposures",
            "Each count comes from its own exposure, and not from one unit.",
            lambda mean, spread, counts, exposures: lib.groups_log_likelihood(
                mean, spread, counts, np.ones(len(counts))
            ),
        ),
    ],
    hints=[
        "Find alpha and beta as in `partly_pooled_rates`, but do not update them.",
        "Give `stats.nbinom.logpmf` the arrays of counts and exposures, and sum what it returns.",
    ],
    why="Too small a spread makes the extreme groups improbable, and too large a one wastes "
    "probability on counts that nobody had. The likelihood peaks in between.",
)

chance_of_highest = Function(
    name="chance_of_highest",
    reference=lib.chance_of_highest,
    examples=[
        ([[0.9, 0.5, 0.7], [0.6, 0.8, 0.4], [1.2, 1.1, 0.3], [0.2, 0.1, 1.0], [1.4, 0.6, 1.3]],),
        ([[1.0, 2.0], [5.0, 3.0], [2.5, 4.0], [0.5, 1.5]],),
    ],
    draw=joint_draws,
    edges={"a last group that never leads": last_never_leads},
    mistakes=[
        Mistake(
            "returned counts",
            "Those are numbers of draws. Divide by how many draws there are.",
            lambda draws: lib.chance_of_highest(draws) * len(draws),
        ),
        Mistake(
            "ranked the means",
            "The group with the highest mean does not lead in every draw. Go row by row.",
            lambda draws: lib.chance_of_highest([draws.mean(axis=0)]),
        ),
        Mistake(
            "compared down the columns",
            "A row is one draw of all the groups. Look for the largest along `axis=1`.",
            lambda draws: lib.chance_of_highest(draws.T),
        ),
        Mistake(
            "found the lowest",
            "That is each group's chance of being the lowest.",
            lambda draws: lib.chance_of_highest(-draws),
        ),
        Mistake(
            "dropped a group that never leads",
            "Your result is too short. A group that never leads still needs its 0.",
            lambda draws: np.bincount(draws.argmax(axis=1)) / len(draws),
        ),
    ],
    hints=[
        "`draws.argmax(axis=1)` gives the column that leads in each row.",
        "For each column number in turn, find the share of those leaders that equal it. Or mark "
        "where `draws` equals `draws.max(axis=1, keepdims=True)`, and average down the columns.",
    ],
    why="Any question about the rates can be asked of each draw, and the answers averaged. That "
    "carries the doubt about every rate, and about the population, into the result.",
)

rate_of_a_new_corps = Choice(
    name="rate_of_a_new_corps",
    answer="B",
    mistakes=[
        Mistake(
            "left out the spread between groups",
            "That is your doubt about the average corps. Is the new one sure to be average?",
            "A",
        ),
        Mistake(
            "treated the population as known",
            "That lets corps differ, but takes m and d as certain. How well do we know d?",
            "C",
        ),
        Mistake(
            "learned nothing from the other groups",
            "It has no record of its own. But have 14 others told you nothing about m and d?",
            "D",
        ),
    ],
    hints=[
        "Follow the arrows of the diagram, from the top down to a new rate.",
        "There are two doubts: what the population is, and where in it this corps falls.",
    ],
    why="The new corps is exchangeable with the old ones, so it is one more draw from their "
    "population. Both steps are uncertain, and its interval is wider than that of m.",
)

EXERCISES = [
    not_exchangeable,
    eighth_corps_rate,
    partly_pooled_rates,
    gap_between_wards,
    groups_log_likelihood,
    chance_of_highest,
    rate_of_a_new_corps,
]
