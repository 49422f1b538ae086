"""Problems with drawn numbers for lesson 28."""

import solutions_lib as lib
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="mean_and_spread",
        lesson="28",
        title="A grid of two parameters",
        story=(
            "For the weight of a bakery's loaves, prior times likelihood on a small grid of the "
            "mean μ and the spread σ is proportional to these numbers.\n\n"
            "| | μ = 790 g | μ = 800 g | μ = 810 g |\n"
            "|:--|--:|--:|--:|\n"
            "| σ = 10 g | {a} | {b} | {c} |\n"
            "| σ = 20 g | {d} | {e} | {f} |\n\n"
            "What is the posterior probability that μ = 800 g?"
        ),
        numbers={
            "a": range(2, 15),
            "b": range(25, 60),
            "c": range(2, 20),
            "d": range(5, 15),
            "e": range(15, 25),
            "f": range(5, 15),
        },
        reference=lambda a, b, c, d, e, f: lib.marginal(lib.normalize([[a, b, c], [d, e, f]]), 1)[
            1
        ],
        working=[
            "The whole grid sums to `total = a + b + c + d + e + f`.",
            "σ is unknown and is not asked about, so sum it out: `column = b + e`.",
            "Normalise: `answer = column / total`.",
        ],
        mistakes=[
            Mistake(
                "fixed the other parameter at its best value",
                "That takes σ = 10 g as known. Sum over both values of σ.",
                "b / (a + b + c)",
            ),
            Mistake(
                "took the joint for the marginal",
                "That is the probability of one cell. Add up the column.",
                "b / total",
            ),
        ],
    ),
    Problem(
        name="two_scales",
        lesson="28",
        title="Steady or shaky?",
        story=(
            "A kitchen scale's errors are Normal with mean 0. Its standard deviation is either "
            "{small} g or {large} g, and you think these equally probable. You weigh a test "
            "weight once, and the reading is {error} g too high. What is the probability that the "
            "standard deviation is {small} g?"
        ),
        numbers={"small": [2, 3, 4], "large": range(6, 13), "error": range(2, 9)},
        only_if="answer > 0.03",
        reference=lambda small, large, error: lib.bayes_rule(
            [0.5, 0.5], lib.normal_pdf(error, 0, [small, large])
        )[0],
        working=[
            "The Normal density is exp(−z²/2) / σ times a constant that cancels, where z is the "
            "error over σ.",
            "For the steady scale: `steady = exp(-(error / small)**2 / 2) / small`.",
            "For the shaky one: `shaky = exp(-(error / large)**2 / 2) / large`.",
            "The priors are equal, so `answer = steady / (steady + shaky)`.",
        ],
        mistakes=[
            Mistake(
                "dropped the 1/σ from the Normal density",
                "The factor 1/σ differs between the models, so it does not cancel. It is what a "
                "wide curve pays for its width.",
                "steady * small / (steady * small + shaky * large)",
            ),
            Mistake(
                "answered for another hypothesis",
                "That is the probability of the larger standard deviation.",
                "1 - answer",
            ),
        ],
    ),
    Problem(
        name="quiz_gold_coin",
        lesson="28",
        title="A doubtful coin on a doubtful scale",
        story=(
            "A genuine gold coin weighs 8,000 mg, and a forgery weighs {short} mg less. Yours is "
            "genuine with probability {prior}. Your scale's errors are Normal with mean 0, and "
            "their standard deviation is equally likely to be {fine} mg or {rough} mg, whatever "
            "the coin. It reads {low} mg below 8,000. What is the probability that the coin is "
            "genuine?"
        ),
        numbers={
            "short": range(50, 81, 5),
            "prior": span(0.6, 0.9, 0.05),
            "fine": [15, 20, 25],
            "rough": range(40, 61, 5),
            "low": range(30, 71, 2),
        },
        only_if="low < short",
        reference=lambda short, prior, fine, rough, low: lib.bayes_rule(
            [prior, 1 - prior],
            lib.marginal(lib.normal_grid_posterior([0, short], [fine, rough], [low]), 0),
        )[0],
        working=[
            "The scale's σ is a nuisance, so sum the Normal density over its two values. Factors "
            "that all four cells share will cancel.",
            "If the coin is genuine: "
            "`genuine = exp(-(low / fine)**2 / 2) / fine + exp(-(low / rough)**2 / 2) / rough`.",
            "If it is forged, the error is `error = short - low`, which gives "
            "`forged = exp(-(error / fine)**2 / 2) / fine + exp(-(error / rough)**2 / 2) / rough`.",
            "So `answer = prior * genuine / (prior * genuine + (1 - prior) * forged)`.",
        ],
        mistakes=[
            Mistake(
                "fixed the other parameter",
                "That takes the scale to be the precise one. Sum over both values of σ.",
                "1 / (1 + (1 - prior) / prior * exp((low**2 - error**2) / (2 * fine**2)))",
            ),
            Mistake(
                "dropped the 1/σ from the Normal density",
                "The factor 1/σ differs between the two values of σ, so it does not cancel.",
                "1 / (1 + (1 - prior) / prior "
                "* (exp(-(error / fine)**2 / 2) + exp(-(error / rough)**2 / 2)) "
                "/ (exp(-(low / fine)**2 / 2) + exp(-(low / rough)**2 / 2)))",
            ),
            Mistake(
                "ignored the base rate",
                "You left out how probable a genuine coin was before the weighing.",
                "genuine / (genuine + forged)",
            ),
        ],
        quiz=True,
    ),
]
