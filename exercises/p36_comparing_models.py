"""Problems with drawn numbers for lesson 36."""

import math

import numpy as np

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span


def left_out_one_by_one(sprouted: int, failed: int) -> float:
    flips = [1] * sprouted + [0] * failed
    chances = [lib.laplace_estimate(sprouted - flip, failed - (1 - flip)) for flip in flips]
    return sum(math.log(p if flip else 1 - p) for p, flip in zip(chances, flips, strict=True))


def lead_in_standard_errors(a: float, b: float, wet: int, dry: int) -> float:
    lead, error = lib.score_difference(*(np.log([p] * wet + [1 - p] * dry) for p in (a, b)))
    return lead / error


PROBLEMS = [
    Problem(
        name="two_held_out_trains",
        lesson="36",
        title="Two held-out trains",
        story=(
            "A model of late trains has a posterior of two equally probable draws. They give the "
            "morning train chances of {a} and {b} of being late, and the evening train {c} and "
            "{d}. Neither train was used in the fit. The morning train is late, and the evening "
            "one is on time. What is the model's held-out log score, in natural logs?"
        ),
        numbers={
            "a": span(0.1, 0.3, 0.05),
            "b": span(0.45, 0.7, 0.05),
            "c": span(0.05, 0.25, 0.05),
            "d": span(0.35, 0.6, 0.05),
        },
        probability=False,
        reference=lambda a, b, c, d: lib.held_out_log_score(np.log([[a, 1 - c], [b, 1 - d]])),
        working=[
            "The model gave the late morning train `morning = (a + b) / 2`.",
            "It gave the punctual evening train `evening = 1 - (c + d) / 2`.",
            "The score is `answer = ln(morning) + ln(evening)`.",
        ],
        mistakes=[
            Mistake(
                "took logs before averaging",
                "Average the draws' probabilities for each train, and only then take the log.",
                "ln(a * b * (1 - c) * (1 - d)) / 2",
            ),
            Mistake(
                "scored an event that did not happen",
                "The evening train was on time, so score the probability of that.",
                "ln(morning) + ln(1 - evening)",
            ),
            Mistake(
                "averaged over the trains",
                "That is the score per train. The log score is the total.",
                "answer / 2",
            ),
        ],
    ),
    Problem(
        name="bulbs_left_out",
        lesson="36",
        title="Leaving out one bulb",
        story=(
            "Of a gardener's tulip bulbs, {sprouted} came up and {failed} did not. Her model gives "
            "them all one chance of coming up, with a uniform prior. What is its log score by "
            "leave-one-out cross-validation, in natural logs?"
        ),
        numbers={"sprouted": range(5, 16), "failed": range(2, 7)},
        decimals=2,
        probability=False,
        reference=left_out_one_by_one,
        working=[
            "Without one bulb, the others and the prior's two imagined ones number "
            "`total = sprouted + failed - 1 + 2`.",
            "The rule of succession gives a left-out success `up = (sprouted - 1 + 1) / total`, "
            "and a left-out failure `down = (failed - 1 + 1) / total`.",
            "Every bulb takes a turn: `answer = sprouted * ln(up) + failed * ln(down)`.",
        ],
        mistakes=[
            Mistake(
                "did not leave the bulb out",
                "That forecasts each bulb from counts that include it. Take it out first.",
                "sprouted * ln((sprouted + 1) / (total + 1)) "
                "+ failed * ln((failed + 1) / (total + 1))",
            ),
            Mistake(
                "left out the prior",
                "That forecasts by maximum likelihood. The uniform prior adds one to each count.",
                "sprouted * ln((sprouted - 1) / (total - 2)) "
                "+ failed * ln((failed - 1) / (total - 2))",
            ),
            Mistake(
                "scored one bulb of each kind",
                "Every bulb is left out in turn, so each log counts as often as its kind occurs.",
                "ln(up) + ln(down)",
            ),
        ],
    ),
    Problem(
        name="lead_or_luck",
        lesson="36",
        title="A lead, or luck?",
        story=(
            "Every day, model A gives rain a probability of {a}, and model B gives it {b}. Of the "
            "held-out days, {wet} are wet and {dry} are dry. Treat the days as independent, and "
            "divide by their number when you find a variance. By how many standard errors does "
            "A's log score lead B's?"
        ),
        numbers={
            "a": span(0.3, 0.45, 0.05),
            "b": span(0.1, 0.2, 0.05),
            "wet": range(10, 21),
            "dry": range(20, 36),
        },
        only_if="answer > 0.3",
        decimals=1,
        probability=False,
        reference=lead_in_standard_errors,
        working=[
            "A's lead is `on_wet = ln(a / b)` on a wet day, and `on_dry = ln((1 - a) / (1 - b))` "
            "on a dry one.",
            "Over all `n = wet + dry` days that comes to `lead = wet * on_wet + dry * on_dry`.",
            "One day's lead has variance "
            "`variance = (wet * on_wet**2 + dry * on_dry**2) / n - (lead / n)**2`.",
            "The total has standard error `error = sqrt(n * variance)`, so A leads by "
            "`answer = lead / error` of them.",
        ],
        mistakes=[
            Mistake(
                "gave the lead itself",
                "That is the lead in log score. Divide it by its standard error.",
                "lead",
            ),
            Mistake(
                "used the spread of one day",
                "A total of many days varies more than one day, by the root of their number.",
                "lead / sqrt(variance)",
            ),
        ],
    ),
    Problem(
        name="quiz_held_out_puppy",
        lesson="36",
        title="A held-out puppy",
        story=(
            "A breeder models a puppy's weight in kilograms as Normal about a line in its age, "
            "with a standard deviation of {sigma}. The line passes through {a} kg at 8 weeks. Take "
            "the posterior of its slope to be two equally probable draws, {slow} and {fast} kg a "
            "week. A puppy that was held out of the fit weighs {y} kg at {weeks} weeks. What is "
            "the model's log score on that puppy, in natural logs?"
        ),
        numbers={
            "sigma": [0.6, 0.7, 0.8, 0.9, 1.2],
            "a": span(4, 6, 0.5),
            "slow": span(0.6, 0.8, 0.05),
            "fast": span(0.9, 1.1, 0.05),
            "y": span(7, 15, 0.1),
            "weeks": range(12, 17),
        },
        only_if="max(abs(first), abs(second)) < 3",
        reference=lambda sigma, a, slow, fast, y, weeks: lib.held_out_log_score(
            [[lib.line_log_likelihood(a, slope, sigma, [weeks - 8], [y])] for slope in (slow, fast)]
        ),
        working=[
            "In standard deviations, the puppy's residuals from the two lines are "
            "`first = (y - a - slow * (weeks - 8)) / sigma` and "
            "`second = (y - a - fast * (weeks - 8)) / sigma`.",
            "The Normal density's divisor is σ√(2π), or `divisor = sigma * sqrt(2 * 3.14159265)`.",
            "Average the two draws' densities: "
            "`density = (exp(-first**2 / 2) + exp(-second**2 / 2)) / 2 / divisor`.",
            "Only then take the log: `answer = ln(density)`.",
        ],
        mistakes=[
            Mistake(
                "took logs before averaging",
                "Average the draws' densities, and only then take the log.",
                "-(first**2 + second**2) / 4 - ln(divisor)",
            ),
            Mistake(
                "took f(E[θ]) for E[f(θ)]",
                "You scored the average line. Find the density under each draw, and average those.",
                "-((first + second) / 2)**2 / 2 - ln(divisor)",
            ),
            Mistake(
                "dropped the Normal density's divisor",
                "Nothing cancels in a score, so keep every factor of the density.",
                "ln(density * divisor)",
            ),
        ],
        probability=False,
        quiz=True,
    ),
    Judgement(
        name="what_the_scores_say",
        lesson="36",
        title="What do the scores say?",
        story=(
            "A brewer fits two models of a batch's strength to 50 batches: a line in the "
            "temperature, and a polynomial of degree {degree}. {how} The line's log score is "
            "{line}, and the polynomial's is {curve}. The difference has a standard error of "
            "{error}. What can she conclude about forecasts of new batches like these?"
        ),
        cases=[
            {"how": how, "fair": fair, "test": test}
            for how, fair, test in [
                (
                    "She scores both on the same 50 later batches.",
                    True,
                    "Both models forecast the same batches, which neither had seen.",
                ),
                (
                    "She scores both by leave-one-out cross-validation.",
                    True,
                    "Each batch was forecast by fits that had not seen it.",
                ),
                (
                    "She scores both on the 50 batches that they were fitted to.",
                    False,
                    "These are training scores, which flatter the more flexible model.",
                ),
                (
                    "She scores the line on 50 later batches, and the polynomial on the first 50.",
                    False,
                    "The models were scored on different batches, and one had seen its own.",
                ),
            ]
        ],
        numbers={
            "degree": [4, 5, 6],
            "line": range(-60, -39),
            "curve": range(-75, -24),
            "error": span(2, 5, 0.5),
        },
        only_if="(0 < size < 1 or 3 < size < 5) and (fair or lead > 3 * error)",
        options={
            "curve": Option(
                "The polynomial will very probably forecast better.",
                "That needs it to lead by well over two standard errors, on batches that neither "
                "model had seen. It has not done that.",
            ),
            "line": Option(
                "The line will very probably forecast better.",
                "Higher scores are better, and the line does not lead by two standard errors. "
                "Being simpler is not enough.",
            ),
            "luck": Option(
                "The test was fair, but the lead could well be luck.",
                "The gap is more than three standard errors, which luck would seldom give.",
            ),
            "unfair": Option(
                "Nothing yet, since the test was not a fair one.",
                "It was fair. {test}",
            ),
        },
        right="'unfair' if not fair else 'luck' if size < 2 else 'curve' if lead > 0 else 'line'",
        working=[
            "Higher is better, so the polynomial's lead is `lead = curve - line`. In standard "
            "errors, the gap is `size = abs(curve - line) / error`, and less than two could well "
            "be luck.",
            "That counts only if the test was fair. {test}",
        ],
    ),
]
