"""Problems with drawn numbers for lesson 38."""

import scipy

import solutions_lib as lib
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="one_lift_of_many",
        lesson="38",
        title="One lift of many",
        topic="partial pooling",
        story=(
            "A firm's average lift has {m} breakdowns a year. The lifts' true rates follow a "
            "Gamma distribution, with a standard deviation of {d} from lift to lift. One lift has "
            "broken down {k} times in {years} years. What is the posterior mean of its yearly rate?"
        ),
        numbers={
            "m": span(1.5, 3.0, 0.1),
            "d": span(0.5, 0.9, 0.1),
            "k": range(8, 19),
            "years": [2, 3, 4],
        },
        only_if="m + 1 < k / years < 2.5 * m",
        decimals=2,
        probability=False,
        reference=lambda m, d, k, years: lib.partly_pooled_rates(m, d, [k], [years])[0],
        working=[
            "A Gamma's mean over its variance is the years that it is worth: `beta = m / d**2`.",
            "In those years it has `alpha = m * beta` breakdowns.",
            "Add the lift's own record: `answer = (alpha + k) / (beta + years)`.",
        ],
        mistakes=[
            Mistake(
                "did not pool",
                "That is the lift's own record. The other lifts say that part of it is luck.",
                "k / years",
            ),
            Mistake(
                "took the standard deviation for the variance",
                "Square the standard deviation before you match the Gamma to it.",
                "(m * m / d + k) / (m / d + years)",
            ),
            Mistake(
                "went exactly halfway",
                "Weigh the firm's mean and the lift's record by the years that each is worth.",
                "(m + k / years) / 2",
            ),
        ],
    ),
    Problem(
        name="years_to_speak_for_itself",
        lesson="38",
        title="A record that speaks for itself",
        topic="partial pooling",
        story=(
            "A region's water mains burst {m} times a year in the average town. The towns' true "
            "rates follow a Gamma distribution with a standard deviation of {d}. A town's partly "
            "pooled rate is a weighted average of its own record and the region's mean. After how "
            "many years does its own record get {w:%} of the weight?"
        ),
        numbers={"m": range(4, 13), "d": [1.2, 1.5, 1.8, 2.0, 2.5], "w": span(0.6, 0.9, 0.05)},
        only_if="d < m / 2 and answer < 30",
        decimals=1,
        probability=False,
        reference=lambda m, d, w: lib.gamma_from_spread(m, d)[1] / (1 / w - 1),
        working=[
            "The population is worth `beta = m / d**2` years.",
            "The two weights are in the ratio of the town's years to those, so it needs "
            "`answer = beta * w / (1 - w)` years.",
        ],
        mistakes=[
            Mistake(
                "gave the weight to the region",
                "The town's own record is to have the larger share, which takes longer.",
                "beta * (1 - w) / w",
            ),
            Mistake(
                "took the standard deviation for the variance",
                "A Gamma is worth its mean over its variance, in years.",
                "m / d * w / (1 - w)",
            ),
            Mistake(
                "weighed years against events",
                "Alpha is the imaginary count of bursts. The imaginary years are beta.",
                "m * beta * w / (1 - w)",
            ),
        ],
    ),
    Problem(
        name="a_new_ferry",
        lesson="38",
        title="A new ferry",
        topic="partial pooling",
        story=(
            "A company's average ferry misses {m} sailings a month. The true rates follow a "
            "Gamma distribution, with a standard deviation of {d} from ferry to ferry. It buys one "
            "more, exchangeable with the rest. What is the probability that this one misses no "
            "sailing in its first {months} months?"
        ),
        numbers={"m": span(0.5, 0.95, 0.05), "d": span(0.25, 0.45, 0.05), "months": [2, 3, 4]},
        reference=lambda m, d, months: lib.count_predictive(
            0, *lib.gamma_from_spread(m, d), months
        ),
        working=[
            "With no record of its own, its rate is a draw from the population, which is worth "
            "`beta = m / d**2` months and `alpha = m * beta` missed sailings.",
            "Averaged over that Gamma, the chance of no event is "
            "`answer = (beta / (beta + months))**alpha`.",
        ],
        mistakes=[
            Mistake(
                "gave it the mean rate",
                "That is complete pooling. The new ferry may be better or worse than the average.",
                "exp(-m * months)",
            ),
            Mistake(
                "drew a new rate each month",
                "The ferry keeps one rate, so its months are not independent. Treat them as one "
                "exposure.",
                "(beta / (beta + 1))**(alpha * months)",
            ),
            Mistake(
                "answered for the opposite event",
                "That is the probability that it misses at least one.",
                "1 - answer",
            ),
        ],
    ),
    Problem(
        name="quiz_how_alike",
        lesson="38",
        title="How alike are the mines?",
        story=(
            "A ministry takes the true rates of rockfalls in its mines to follow a Gamma, with a "
            "mean of {m} a year. One mine had {k} rockfalls in {years} years, and the ministry "
            "gives the posterior mean of its rate as {pooled} a year. What standard deviation, "
            "from mine to mine, is the ministry using?"
        ),
        numbers={
            "m": span(2, 4, 0.1),
            "k": range(12, 36),
            "years": [3, 4, 5],
            "pooled": span(2.5, 7, 0.1),
        },
        only_if="m + 0.4 < pooled < k / years - 0.4 and k / years < 2.2 * m and answer < m / 2",
        reference=lambda m, k, years, pooled: scipy.optimize.brentq(
            lambda d: lib.partly_pooled_rates(m, d, [k], [years])[0] - pooled, 0.01, 10
        ),
        working=[
            "The posterior mean is a weighted average of the population's mean and the mine's own "
            "`own = k / years`.",
            "The weights are years, so the population is worth "
            "`beta = years * (own - pooled) / (pooled - m)` of them.",
            "A Gamma's variance is its mean over that, so `answer = sqrt(m / beta)`.",
        ],
        mistakes=[
            Mistake(
                "returned the variance",
                "That is the variance. Take its square root.",
                "m / beta",
            ),
            Mistake(
                "swapped the weights",
                "The nearer the estimate is to the population's mean, the more years the "
                "population is worth.",
                "sqrt(m * (own - pooled) / (years * (pooled - m)))",
            ),
            Mistake(
                "stopped a step early",
                "That is how many years the population is worth. What spread does that imply?",
                "beta",
            ),
        ],
        probability=False,
        quiz=True,
    ),
]
