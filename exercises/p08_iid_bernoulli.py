"""Problems with drawn numbers for lesson 8."""

import numpy as np

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span
from coursekit.figures import Bars, Line, Panel


def _tubes(fits: str, theta: float, shift: float, seed: int) -> np.ndarray:
    """The number of red sweets in each of 400 tubes of ten."""
    rng = np.random.default_rng(seed)
    if fits == "narrow":
        return round(10 * theta) - 2 + rng.binomial(4, 0.5, 400)
    if fits == "wide":
        return rng.binomial(10, theta + rng.choice([-0.2, 0.2], 400))
    return rng.binomial(10, theta + shift * (fits == "shifted"), 400)


def _tubes_expected(theta: float) -> np.ndarray:
    return 400 * lib.binomial_probability(theta, np.arange(11), 10 - np.arange(11))


def _tubes_verdict(fits: str, theta: float, shift: float, seed: int) -> str | None:
    reds = _tubes(fits, theta, shift, seed)
    share = reds.mean() / 10
    spread = reds.var() / (10 * share * (1 - share))
    if abs(share - theta) > 0.1:
        return "shifted" if 0.9 < spread < 1.1 else None
    if abs(share - theta) > 0.01:
        return None
    if not 0.5 < spread < 2:
        return "wide" if spread > 1 else "narrow"
    gaps = np.bincount(reds, minlength=11) - _tubes_expected(theta)
    return "binomial" if abs(gaps).max() < 10 else None


def _tubes_figure(fits: str, theta: float, shift: float, seed: int) -> list[Panel]:
    seen = np.bincount(_tubes(fits, theta, shift, seed), minlength=11)
    reds = np.arange(11)
    marks: list[Bars | Line] = [
        Bars(seen, reds, label="counted"),
        Line(_tubes_expected(theta), reds, label="claimed"),
    ]
    return [Panel(marks=marks, xlabel="red sweets in a tube", ylabel="tubes")]


PROBLEMS = [
    Problem(
        name="buttered_toast",
        lesson="08",
        title="Buttered toast",
        story=(
            "A slice of toast lands butter side down with probability {theta}, independently each "
            "time. In a clumsy week it lands butter side down on the first {h} drops, and butter "
            "side up on the next {t}. What is the probability of exactly that sequence?"
        ),
        numbers={"theta": span(0.55, 0.8), "h": range(2, 5), "t": [2, 3]},
        reference=lambda theta, h, t: lib.likelihood(theta, h, t),
        working=[
            "Independent drops multiply. The first {h} give `down = theta**h`, and the next {t} "
            "give `up = (1 - theta)**t`.",
            "The order is given, so there is nothing to count: `answer = down * up`.",
        ],
        mistakes=[
            Mistake(
                "put a binomial coefficient in a sequence's likelihood",
                "That is the probability of these counts in any order. You are asked for one "
                "order.",
                "C(h + t, h) * answer",
            ),
            Mistake(
                "swapped heads and tails",
                "You gave each side the other's probability.",
                "theta**t * (1 - theta)**h",
            ),
            Mistake(
                "left out the tails", "The drops that landed butter side up are data too.", "down"
            ),
        ],
        decimals=4,
    ),
    Problem(
        name="long_message",
        lesson="08",
        title="A long message",
        story=(
            "A noisy radio link garbles each character with probability {theta}, independently. "
            "In one message, {h} particular characters were garbled and the other {t} came "
            "through. What is the natural logarithm of the probability of exactly that pattern?"
        ),
        numbers={"theta": span(0.05, 0.3), "h": range(20, 90, 5), "t": range(200, 900, 50)},
        only_if="abs(h / (h + t) - theta) < 0.03",
        reference=lambda theta, h, t: lib.log_likelihood(theta, h, t),
        working=[
            "The logarithm turns the product into a sum. The garbled characters give "
            "`garbled = h * ln(theta)`.",
            "The others give `clean = t * ln(1 - theta)`.",
            "Together: `answer = garbled + clean`.",
        ],
        mistakes=[
            Mistake(
                "used logarithms to base 10",
                "You used base 10. The natural logarithm is ln on a calculator, and np.log in "
                "Python.",
                "answer / ln(10)",
            ),
            Mistake(
                "swapped heads and tails",
                "You gave the garbled characters the probability of the clean ones, and the "
                "reverse.",
                "t * ln(theta) + h * ln(1 - theta)",
            ),
            Mistake(
                "left out the tails", "The characters that came through are data too.", "garbled"
            ),
            Mistake(
                "lost the sign",
                "A probability is below 1, so its logarithm is negative.",
                "-answer",
            ),
        ],
        decimals=1,
        probability=False,
    ),
    Problem(
        name="quiz_penalties",
        lesson="08",
        title="The penalty taker",
        story=(
            "A footballer scores each penalty with probability {theta}, independently of the "
            "others. She takes {n} in a season. What is the probability that she misses exactly "
            "{t} of them?"
        ),
        numbers={"theta": span(0.55, 0.88), "n": range(6, 12), "t": [2, 3, 4]},
        only_if="answer > 0.03",
        reference=lambda theta, n, t: lib.binomial_probability(theta, n - t, t),
        working=[
            "She scores `h = n - t` times. Any one such sequence has probability "
            "`one = theta**h * (1 - theta)**t`.",
            "The misses can be placed in `orders = C(n, t)` ways.",
            "The binomial probability is `answer = orders * one`.",
        ],
        mistakes=[
            Mistake(
                "left out the binomial coefficient",
                "That is the probability of one particular order. The misses could come anywhere.",
                "one",
            ),
            Mistake(
                "swapped heads and tails",
                "That is the probability that she scores exactly that many.",
                "orders * theta**t * (1 - theta)**h",
            ),
        ],
        decimals=4,
        quiz=True,
    ),
    Judgement(
        name="tubes_of_sweets",
        lesson="08",
        title="Are the sweets i.i.d.?",
        story=(
            "A factory claims that each sweet in a tube of ten is red with probability θ = "
            "{theta}, independently of the rest. You count the reds in 400 tubes. The bars show "
            "your counts, and the line shows what the claim expects. Which account fits best?"
        ),
        cases=[
            {
                "fits": "binomial",
                "seen": "The bars stay close to the line all the way along.",
                "why": (
                    "Centre and spread both agree, so these counts give no reason to doubt the "
                    "claim."
                ),
            },
            {
                "fits": "shifted",
                "seen": "The bars make a hill of about the line's width, but centred near {moved}.",
                "why": (
                    "The spread is that of a binomial count, but the centre is not the claimed "
                    "one. Another θ would fit."
                ),
            },
            {
                "fits": "wide",
                "seen": (
                    "The bars have the same centre, but are well below the line there, and well "
                    "above it towards both ends."
                ),
                "why": (
                    "The counts vary more than i.i.d. sweets can, as they would if tubes came "
                    "from batches with different θ."
                ),
            },
            {
                "fits": "narrow",
                "seen": (
                    "The bars have the same centre, but are well above the line there, and vanish "
                    "more than two sweets from it."
                ),
                "why": (
                    "The counts vary less than i.i.d. sweets do, as they would if something "
                    "evened out the colours."
                ),
            },
        ],
        numbers={
            "theta": [0.4, 0.5, 0.6],
            "shift": [-0.15, 0.15],
            "centre": "10 * theta",
            "moved": "10 * (theta + shift)",
            "seed": range(1000),
        },
        options={
            "binomial": Option(
                "The claim holds, and any gaps are luck.",
                "With 400 tubes, luck moves a tall bar by about ten. These gaps are far larger, "
                "and have a pattern.",
            ),
            "shifted": Option(
                "The sweets are i.i.d., but with another θ.",
                "Another θ would move the centre, and the bars are centred where the line is.",
            ),
            "wide": Option(
                "The share of red varies from batch to batch.",
                "That would spread the counts more widely than the line, and the bars are not "
                "plainly wider.",
            ),
            "narrow": Option(
                "The machine evens out the colours in each tube.",
                "That would bunch the counts much more tightly than the line, and these are not "
                "bunched.",
            ),
        },
        right="fits",
        working=[
            "Compare the centres first. The claim puts the mean at {centre} reds.",
            "Then compare the spreads. For i.i.d. sweets, θ fixes the variance too.",
            "{why}",
        ],
        reference=_tubes_verdict,
        figure=_tubes_figure,
        description=(
            "Bars show the tubes with 0 to 10 red sweets, and a line makes a hill centred on "
            "{centre}. {seen}"
        ),
    ),
]
