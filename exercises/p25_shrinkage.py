"""Problems with drawn numbers for lesson 25."""

import numpy as np
import scipy

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span
from coursekit.figures import Bars, Panel

SAMPLE_SIZES = [2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000]


def relative_evidence(size: float, mean: float, seed: int) -> np.ndarray:
    """For each candidate, from a league whose skills really have this sample size."""
    rng = np.random.default_rng(seed)
    hits = rng.binomial(50, rng.beta(*lib.beta_from_mean(mean, size), 150))
    logs = np.array([lib.league_log_evidence(hits.mean() / 50, s, hits, 50) for s in SAMPLE_SIZES])
    return np.exp(logs - logs.max())


def plain_evidence(kind: str, size: float, mean: float, seed: int) -> str | None:
    evidence = relative_evidence(size, mean, seed)
    peak = SAMPLE_SIZES[evidence.argmax()]
    if kind == "luck":
        return kind if peak == 5000 and evidence[-2] > 0.7 else None
    return kind if peak == size and evidence[-1] < 0.03 and np.sort(evidence)[-2] < 0.4 else None


def evidence_figure(size: float, mean: float, seed: int) -> list[Panel]:
    bars = Bars(relative_evidence(size, mean, seed), [str(s) for s in SAMPLE_SIZES])
    return [Panel([bars], xlabel="the prior's sample size", ylabel="relative evidence")]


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
            "h": range(4, 7),
            "n": range(10, 15),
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
            "In an archery club, every member shoots {n} arrows at the gold. Their shares of hits "
            "average {mean}, with a standard deviation across members of {sd}. Even if all had "
            "the average skill, their records would differ by luck. What share of the variance "
            "across members would that luck account for?"
        ),
        numbers={"n": range(20, 61, 5), "mean": span(0.2, 0.4), "sd": span(0.09, 0.15)},
        only_if="answer < 0.9",
        reference=lambda n, mean, sd: scipy.stats.binom.var(n, mean) / (n * sd) ** 2,
        working=[
            "Archers of equal skill would still differ, with variance "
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
                "Square the standard deviation across members first.",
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
        # Ada must be a courier that such a firm could have.
        only_if="0.85 < h / n < min(0.97, mean + 2.5 * sqrt(mean * (1 - mean) / size)) "
        "and answer > 0.02",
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
    Judgement(
        name="read_the_evidence",
        lesson="25",
        title="How far should they be shrunk?",
        story=(
            "Each of 150 {who}. You fit a Beta prior to their skills by empirical Bayes. The "
            "figure shows the evidence for each equivalent sample size that you tried. What should "
            "you conclude?"
        ),
        cases=[
            {"kind": kind, "size": size, "seen": seen}
            for kind, sizes, seen in [
                ("little", [5, 10, 20], "The bar at {size} towers over all the others."),
                ("far", [100, 200], "The tallest is at {size}, and both ends are near 0."),
                (
                    "luck",
                    [10**4, 10**6],
                    "They rise all the way to the last, which is the tallest.",
                ),
            ]
            for size in sizes
        ],
        numbers={
            "who": [
                "basketball players takes 50 free throws",
                "telephone sellers makes 50 calls",
                "sniffer dogs is given 50 hard trials",
            ],
            "mean": [0.3, 0.4, 0.5],
            "seed": range(1000),
        },
        options={
            "little": Option(
                "Their skills differ, and each record should move less than halfway to the mean.",
                "That needs a prior worth fewer tries than a record's own 50, and those sample "
                "sizes have almost no evidence.",
            ),
            "far": Option(
                "Their skills differ, and each record should move more than halfway to the mean.",
                "That needs a peak beyond a record's own 50 tries, with the evidence falling away "
                "again to its right. There is no such peak.",
            ),
            "luck": Option(
                "Their skills may well be all alike, and luck could explain the whole spread.",
                "Skills that are all alike mean a huge sample size, and the last bar has very "
                "little evidence.",
            ),
        },
        right="kind",
        reference=plain_evidence,
        figure=evidence_figure,
        description="Bars of evidence, for sample sizes from 2 to 5000. {seen}",
        working=[
            "Look first at the right-hand end. A huge sample size says that all the skills are "
            "nearly equal, so if its evidence is high, no difference has been shown.",
            "Otherwise, find the peak. A prior worth s tries moves a record of 50 by s / (s + 50) "
            "of the way to the mean, which is halfway at s = 50.",
            "Now read the bars. {seen}",
        ],
    ),
]
