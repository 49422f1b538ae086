"""Problems with drawn numbers for lesson 29."""

import numpy as np
import scipy

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span
from coursekit.figures import Bars, Panel, Rule


def replicated(statistic: str, n: int, mean: float, seed: int) -> np.ndarray:
    rng = np.random.default_rng(seed)
    counts = rng.poisson(rng.gamma(n * mean, 1 / n, (1000, 1)), (1000, n))
    return counts.mean(axis=1) if statistic == "mean" else counts.var(axis=1)


def plain_check(statistic: str, n: int, mean: float, real: float, seed: int) -> str | None:
    if statistic == "mean":
        return "empty"
    p = lib.predictive_p_value(replicated(statistic, n, mean, seed), real)
    return "more" if p < 0.002 else "less" if p > 0.998 else "passed" if 0.15 < p < 0.85 else None


def check_figure(statistic: str, n: int, mean: float, real: float, seed: int) -> list[Panel]:
    heights, edges = np.histogram(replicated(statistic, n, mean, seed), 16)
    bars, rule = Bars(heights, (edges[:-1] + edges[1:]) / 2), Rule(x=real, label="the real data")
    return [Panel([bars, rule], xlabel=f"{statistic} of the counts", ylabel="replicates")]


PROBLEMS = [
    Problem(
        name="dead_trays",
        lesson="29",
        title="Trays with nothing in them",
        topic="checking a model",
        story=(
            "A nursery sows {trays} trays with {seeds} seeds each. Its model lets every seed "
            "sprout independently, with one chance for all. The posterior of that chance is "
            "narrow, so take it to be {chance}. In two of the trays nothing came up. Take "
            "the number of such trays as the test statistic. What is the posterior predictive "
            "p-value?"
        ),
        numbers={"trays": range(30, 81, 5), "seeds": [4, 5, 6], "chance": span(0.55, 0.75)},
        only_if="0.005 < answer < 0.3",
        reference=lambda trays, seeds, chance: scipy.stats.binom.sf(
            1, trays, lib.binomial_probability(chance, 0, seeds)
        ),
        working=[
            "In a replicate, one tray is bare with probability `bare = (1 - chance)**seeds`.",
            "No tray is bare with probability `none = (1 - bare)**trays`, and exactly one with "
            "`one = trays * bare * (1 - bare)**(trays - 1)`.",
            "The p-value is the chance of at least the real two: `answer = 1 - none - one`. The "
            "nearer it is to 0, the more it suggests that the trays differ.",
        ],
        mistakes=[
            Mistake(
                "left out the ties",
                "A replicate with exactly two bare trays has at least as many as the real data.",
                "answer - C(trays, 2) * bare**2 * (1 - bare)**(trays - 2)",
            ),
            Mistake(
                "gave the probability of the data alone",
                "That is for exactly two bare trays. Replicates with more count too.",
                "C(trays, 2) * bare**2 * (1 - bare)**(trays - 2)",
            ),
            Mistake(
                "counted replicates that fall short",
                "That takes in replicates with one bare tray, which is fewer than the real two.",
                "1 - none",
            ),
            Mistake(
                "took the wrong tail",
                "That is the share of replicates with fewer bare trays than the real data.",
                "none + one",
            ),
        ],
        decimals=4,
    ),
    Problem(
        name="lumpy_counts",
        lesson="29",
        title="Lumpier than the model allows",
        topic="checking a model",
        story=(
            "A Poisson model is fitted to the number of wasps at each of five picnics: {a}, {b}, "
            "{c}, {d} and {e}. As a check, take the counts' variance (the mean squared distance "
            "from their mean) and divide it by the variance of a Poisson with the same mean. What "
            "is that ratio?"
        ),
        numbers={
            "a": range(0, 3),
            "b": range(1, 5),
            "c": range(0, 4),
            "d": range(8, 15),
            "e": range(3, 12),
        },
        only_if="answer > 2 and mean == round(mean)",
        reference=lambda a, b, c, d, e: (
            np.var([a, b, c, d, e]) / scipy.stats.poisson.var(np.mean([a, b, c, d, e]))
        ),
        working=[
            "The mean is `mean = (a + b + c + d + e) / 5`, and a Poisson's variance equals its "
            "mean.",
            "The counts' variance is `variance = ((a - mean)**2 + (b - mean)**2 + (c - mean)**2 + "
            "(d - mean)**2 + (e - mean)**2) / 5`.",
            "The ratio is `answer = variance / mean`. A Poisson would give about 1, so the "
            "picnics probably do not share one rate.",
        ],
        mistakes=[
            Mistake(
                "compared standard deviations",
                "That is the ratio of the standard deviations. You are asked for that of the "
                "variances.",
                "sqrt(answer)",
            ),
            Mistake(
                "divided by n − 1",
                "You divided the squared distances by 4. Their mean, which is asked for here, "
                "divides by 5.",
                "answer * 5 / 4",
            ),
            Mistake(
                "stopped a step early",
                "That is the counts' variance. Divide by the Poisson's.",
                "variance",
            ),
        ],
        decimals=2,
        probability=False,
    ),
    Problem(
        name="quiz_empty_trap",
        lesson="29",
        title="A night with no moths",
        story=(
            "A naturalist models the moths in her trap each night as Poisson, at one steady rate. "
            "Take her posterior to be two equally probable rates, {low} and {high} a night. She is "
            "uneasy, because on one of her {n} nights the trap was empty. What share of replicated "
            "data sets have at least one empty night?"
        ),
        numbers={"low": span(3.6, 5.5, 0.1), "high": span(4.6, 7, 0.1), "n": range(10, 25)},
        only_if="0.95 < high - low < 1.65",
        reference=lambda low, high, n: np.mean(
            scipy.stats.binom.sf(0, n, scipy.stats.poisson.pmf(0, [low, high]))
        ),
        working=[
            "A replicated data set draws one rate, and keeps it for all {n} nights.",
            "At the lower rate, some night is empty with probability "
            "`first = 1 - (1 - exp(-low))**n`.",
            "At the higher it is `second = 1 - (1 - exp(-high))**n`.",
            "Average over the posterior: `answer = (first + second) / 2`.",
        ],
        mistakes=[
            Mistake(
                "replicated one observation",
                "That is the chance that one given night is empty. A replicate has as many nights "
                "as the real data.",
                "(exp(-low) + exp(-high)) / 2",
            ),
            Mistake(
                "took f(E[θ]) for E[f(θ)]",
                "You used the mean rate. Work out the chance under each rate, and average last.",
                "1 - (1 - exp(-(low + high) / 2))**n",
            ),
            Mistake(
                "drew a new rate for each observation",
                "The model has one rate for all the nights, so draw it once for each data set.",
                "1 - (1 - (exp(-low) + exp(-high)) / 2)**n",
            ),
        ],
        decimals=4,
        quiz=True,
    ),
    Judgement(
        name="what_the_check_shows",
        lesson="29",
        title="What does the check show?",
        topic="checking a model",
        story=(
            "An ecologist counts the {things} in each of {n} equal plots, and fits a Poisson with "
            "one rate. She replicates her survey 1,000 times from the posterior, and takes the "
            "{statistic} of the counts as her statistic. What does the figure show?"
        ),
        cases=[
            {"shows": shows, "statistic": statistic, "factor": factor, "place": place}
            for shows, statistic, factors, place in [
                ("more", "variance", [2, 2.4], "beyond the right-hand tail"),
                ("less", "variance", [0.3, 0.4], "beyond the left-hand tail"),
                ("passed", "variance", [0.85, 1, 1.1], "well inside the hill"),
                ("empty", "mean", [1.0], "well inside the hill"),
            ]
            for factor in factors
        ],
        numbers={
            "things": ["anthills", "orchids", "thorn bushes", "limpets"],
            "n": [50, 60, 80],
            "mean": span(4, 9, 0.5),
            "real": "round(mean * factor, 1)",
            "seed": range(1000),
        },
        options={
            "more": Option(
                "The plots differ more than one Poisson rate allows.",
                "That would put the real variance to the right of nearly all the replicates' "
                "variances. The figure shows no such thing.",
            ),
            "less": Option(
                "The plots are more alike than a Poisson would make them.",
                "That would put the real variance to the left of nearly all the replicates' "
                "variances. The figure shows no such thing.",
            ),
            "passed": Option(
                "The model has passed a check that it might have failed.",
                "That takes two things: a real value among the replicates, and a statistic that "
                "the fit did not force to match. One of them is missing.",
            ),
            "empty": Option(
                "Next to nothing, as the model was fitted to this statistic.",
                "A Poisson has one parameter, and the data's mean settles it. Their variance is "
                "then free to disagree.",
            ),
        },
        right="shows",
        reference=plain_check,
        figure=check_figure,
        description="A histogram of the replicates' {statistic}s is a hill around {mean}. A line "
        "marks the real {statistic}, {real}, {place}.",
        working=[
            "First ask whether the check could fail. The rate is fitted to the counts' mean, so "
            "the replicates are bound to match that. They need not match the variance.",
            "Then find the real value. A p-value near 0 or near 1 shows a misfit.",
            "Here the statistic is the {statistic}, and its real value of {real} is {place}.",
        ],
    ),
    Judgement(
        name="choose_a_statistic",
        lesson="29",
        title="Which check would catch it?",
        topic="checking a model",
        story=(
            "{people} technicians weigh one meteorite on one balance, {n} times in all over a day. "
            "They take turns, one reading at a time. The model is that the readings are "
            "independent and Normal about its true weight, with an unknown σ. You fear that "
            "{fear}. Which statistic would best show that, in a posterior predictive check?"
        ),
        cases=[
            {"best": best, "fear": fear, "why": why}
            for best, fears, why in [
                (
                    "extreme",
                    [
                        "once or twice a lorry went by, and shook the balance badly",
                        "somebody swapped two digits in copying down one of the readings",
                    ],
                    "It would leave a reading or two far from all the rest.",
                ),
                (
                    "groups",
                    [
                        "each of them reads the needle from a different angle",
                        "some of them always leave the tongs on the pan, and others never do",
                    ],
                    "It would make the technicians' averages differ by more than luck.",
                ),
                (
                    "order",
                    [
                        "the balance crept upwards as the room grew warmer",
                        "the stone came in damp, and was slowly drying out",
                    ],
                    "It would make the late readings differ from the early ones.",
                ),
                (
                    "none",
                    [
                        "the balance has read 2 mg too high ever since it was made",
                        "the brass weight by which the balance was set last year is too light",
                    ],
                    "It would move every reading alike, and μ with them, so that every check "
                    "comes out as before. That is a systematic error.",
                ),
            ]
            for fear in fears
        ],
        numbers={"people": ["Four", "Five", "Six"], "n": [60, 120]},
        options={
            "extreme": Option(
                "The largest distance of one reading from their mean.",
                "That catches a few wild values. This fault would not set one reading far apart "
                "from the rest.",
            ),
            "groups": Option(
                "The variance of the technicians' own averages.",
                "That catches lasting differences between people, and this fault has nothing to "
                "do with whose turn it is.",
            ),
            "order": Option(
                "The afternoon's average less the morning's average.",
                "That catches a drift, and this fault does not grow as the day goes on.",
            ),
            "none": Option(
                "No check on these readings could ever show it.",
                "Only an error that all the readings share leaves no trace. This one changes some "
                "readings more than others.",
            ),
        },
        right="best",
        working=[
            "A check sees only what its statistic looks at. So picture the readings as they would "
            "be if the fear were true.",
            "{why}",
        ],
    ),
]
