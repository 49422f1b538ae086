"""Problems with drawn numbers for lesson 25."""

import scipy

import solutions_lib as lib
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="rookie_goalkeeper",
        lesson="25",
        title="The rookie goalkeeper",
        story=(
            "Across a league, goalkeepers' rates of saving penalties follow a Beta with mean "
            "{mean} and α + β = {size}. A rookie saves {h} of her first {n}. How many of her next "
            "{more} penalties should you expect her to save?"
        ),
        numbers={
            "mean": span(0.15, 0.25),
            "size": range(30, 81, 10),
            "h": range(4, 8),
            "n": range(8, 13),
            "more": range(20, 51, 10),
        },
        reference=lambda mean, size, h, n, more: (
            more * lib.beta_predictive(*lib.beta_from_mean(mean, size), h, n - h)
        ),
        working=[
            "The league is her prior, with α = `alpha = mean * size`.",
            "Her record is shrunk towards the league's: `rate = (alpha + h) / (size + n)`.",
            "The expected number of saves is `answer = more * rate`.",
        ],
        mistakes=[
            Mistake(
                "did not shrink",
                "That carries her early record forward, though much of it is luck.",
                "more * h / n",
            ),
            Mistake(
                "shrank all the way",
                "That treats her as an average keeper. Her record counts for something.",
                "more * mean",
            ),
            Mistake(
                "weighted prior and data equally",
                "You went halfway between her record and the league's. Weight each by its number "
                "of penalties.",
                "more * (mean + h / n) / 2",
            ),
        ],
        decimals=2,
        probability=False,
    ),
    Problem(
        name="luck_or_skill",
        lesson="25",
        title="Luck or skill?",
        story=(
            "In a darts league, every player throws {n} darts at the bull. Their shares of hits "
            "average {mean}, with a standard deviation across players of {sd}. Luck alone would "
            "give a variance of about mean × (1 − mean) / n. On that estimate, what share of the "
            "variance across players is luck?"
        ),
        numbers={"n": range(20, 61, 5), "mean": span(0.2, 0.4), "sd": span(0.09, 0.15)},
        only_if="answer < 0.9",
        reference=lambda n, mean, sd: scipy.stats.binom.var(n, mean) / (n * sd) ** 2,
        working=[
            "Players of equal skill would still differ, with variance "
            "`luck = mean * (1 - mean) / n`.",
            "The variance seen is `seen = sd**2`.",
            "Luck's share is `answer = luck / seen`. The larger that is, the further each record "
            "should be shrunk.",
        ],
        mistakes=[
            Mistake(
                "compared standard deviations",
                "Variances add, and standard deviations do not. Compare the variances.",
                "sqrt(answer)",
            ),
            Mistake(
                "took the standard deviation for the variance",
                "Square the standard deviation across players first.",
                "luck / sd",
            ),
            Mistake(
                "answered for the other part", "That is the share left for skill.", "1 - answer"
            ),
        ],
    ),
    Problem(
        name="quiz_two_couriers",
        lesson="25",
        title="A perfect record",
        story=(
            "Across a firm, the couriers' true rates of delivering on time follow a Beta with a "
            "mean of {mean} and an equivalent sample size of {size}. Ada has been on time in {h} "
            "of her {n} deliveries. Ben is new, and has been on time in all {new} of his. By how "
            "much does Ada's probability of being on time with the next exceed Ben's?"
        ),
        numbers={
            "mean": span(0.6, 0.78),
            "size": range(15, 41, 5),
            "h": range(100, 190),
            "n": range(120, 201, 10),
            "new": range(3, 7),
        },
        only_if="0.85 < h / n < 0.97 and answer > 0.02",
        reference=lambda mean, size, h, n, new: (
            lib.pooled_forecast(h, n, [mean], [size])
            - lib.pooled_forecast(new, new, [mean], [size])
        ),
        working=[
            "The firm is each courier's prior, with α = `alpha = mean * size`.",
            "Ada's long record moves little: `ada = (alpha + h) / (size + n)`.",
            "Ben's short one is shrunk much further: `ben = (alpha + new) / (size + new)`.",
            "Ada leads by `answer = ada - ben`.",
        ],
        mistakes=[
            Mistake(
                "shrank only the short record",
                "Ada's record is partly luck too. Both couriers have the same prior.",
                "h / n - ben",
            ),
            Mistake(
                "shrank all the way",
                "That treats Ben as an average courier. His few deliveries count for something.",
                "ada - mean",
            ),
            Mistake(
                "did not shrink",
                "That compares the raw records. The other couriers say how much of each is luck.",
                "h / n - 1",
            ),
        ],
        decimals=4,
        quiz=True,
    ),
]
