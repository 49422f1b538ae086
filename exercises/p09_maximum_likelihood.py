"""Problems with drawn numbers for lesson 9."""

import numpy as np
import scipy

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span
from coursekit.figures import Line, Panel


def _two_likelihoods(north: float, south: float, more: str, few: int, many: int) -> list[Panel]:
    thetas = np.linspace(0, 1, 71)
    marks = []
    for name, share in {"North": north, "South": south}.items():
        n = many if name == more else few
        heights = lib.likelihood(thetas, round(n * share), round(n * (1 - share)))
        marks.append(Line(heights / heights.max(), thetas, label=name))
    return [Panel(marks=marks, xlabel="θ", ylabel="likelihood, scaled")]


PROBLEMS = [
    Problem(
        name="two_seed_trays",
        lesson="09",
        title="Two seed trays",
        story=(
            "A gardener sows chilli seeds from one packet. In the first tray {a} of {m} come up, "
            "and in the second {b} of {n}. Every seed comes up independently with the same "
            "probability θ. What is the maximum likelihood estimate of θ?"
        ),
        numbers={"a": range(2, 9), "m": range(10, 15), "b": range(15, 38), "n": range(40, 61, 5)},
        only_if="abs(a / m - b / n) < 0.25",
        reference=lambda a, m, b, n: lib.mle(a + b, m + n - a - b),
        working=[
            "With one θ for both trays, only the total counts matter: `h = a + b` came up, of "
            "`sown = m + n`.",
            "The likelihood peaks at the observed share: `answer = h / sown`.",
        ],
        mistakes=[
            Mistake(
                "averaged estimates from unequal samples",
                "You averaged the trays' rates, but the bigger tray holds more evidence. Pool the "
                "counts.",
                "(a / m + b / n) / 2",
            ),
            Mistake(
                "divided heads by tails",
                "You divided by the seeds that failed. Divide by all the seeds.",
                "h / (sown - h)",
            ),
        ],
    ),
    Problem(
        name="which_way_uphill",
        lesson="09",
        title="Which way is uphill?",
        story=(
            "An archer hits the gold with {h} arrows and misses with {t}. A program is searching "
            "for the maximum likelihood estimate of her hit rate θ, and has got to θ = {theta}. "
            "What is the slope of the log-likelihood there?"
        ),
        numbers={"h": range(3, 20), "t": range(3, 20), "theta": span(0.2, 0.8, 0.05)},
        reference=lambda h, t, theta: lib.log_likelihood_slope(theta, h, t),
        working=[
            "The log-likelihood is h ln θ + t ln(1 − θ). The hits pull θ up with slope "
            "`up = h / theta`.",
            "The misses pull it down, since 1 − θ falls as θ rises: `down = t / (1 - theta)`.",
            "The slope is `answer = up - down`. The peak lies to the right if that is positive, "
            "and to the left if it is negative.",
        ],
        mistakes=[
            Mistake(
                "lost the chain rule's minus sign",
                "The derivative of ln(1 − θ) is −1 / (1 − θ). You added the two terms.",
                "up + down",
            ),
            Mistake(
                "gave the height for the slope",
                "That is the log-likelihood itself. You are asked for its derivative.",
                "h * ln(theta) + t * ln(1 - theta)",
            ),
            Mistake(
                "gave the peak for the slope",
                "That is the estimate at which the search will end, where the slope is 0.",
                "h / (h + t)",
            ),
        ],
        decimals=2,
        probability=False,
    ),
    Problem(
        name="quiz_secret_survey",
        lesson="09",
        title="An embarrassing question",
        story=(
            "To learn how many dentists skip flossing, a survey has each one spin a spinner in "
            "private. With probability {lie} it tells them to lie, and otherwise to tell the "
            'truth. Of {n} dentists, {yes} then say "I skip it". What is the maximum likelihood '
            "estimate of the share θ who really do?"
        ),
        numbers={"lie": span(0.1, 0.3, 0.05), "n": range(120, 301, 20), "yes": range(40, 130)},
        only_if="0.05 < answer < 0.5",
        reference=lambda lie, n, yes: lib.mle_with_misreads(yes, n - yes, lie),
        working=[
            'A dentist says "I skip it" with probability θ × (1 − {lie}) + (1 − θ) × {lie}. That '
            "is a line in θ, which starts at {lie} and has slope `slope = 1 - 2 * lie`.",
            "The likelihood peaks where that equals the observed share, `share = yes / n`.",
            "Solve for θ: `answer = (share - lie) / slope`.",
        ],
        mistakes=[
            Mistake(
                "ignored the noise",
                "That estimates how many say so. Some of them were told to lie, and so were some "
                "of the others.",
                "share",
            ),
            Mistake(
                "allowed for errors one way only",
                "Lies go both ways: those who skip may deny it, as well as the reverse.",
                "(share - lie) / (1 - lie)",
            ),
            Mistake(
                "ran the model forwards",
                "You put the observed share in for θ. Set the model's probability equal to that "
                "share, and solve for θ.",
                "lie + share * slope",
            ),
        ],
        quiz=True,
    ),
    Problem(
        name="fairy_lights",
        lesson="09",
        title="The fairy lights",
        topic="likelihood",
        story=(
            "A string of fairy lights has {bulbs} bulbs, and stays dark if any of them is a dud. "
            "Each bulb is a dud with the same probability θ, independently. A shop plugs in {n} "
            "strings, and {dark} stay dark. What is the maximum likelihood estimate of θ?"
        ),
        numbers={"bulbs": [8, 10, 12, 16, 20], "n": range(40, 81, 5), "dark": range(8, 25)},
        only_if="dark < n / 2",
        reference=lambda bulbs, n, dark: scipy.optimize.brentq(
            lambda theta: lib.log_likelihood_slope((1 - theta) ** bulbs, n - dark, dark), 1e-4, 0.3
        ),
        working=[
            "What is seen is whole strings. One lights with probability q = (1 − θ)^{bulbs}.",
            "The likelihood peaks where q is the observed share, `lit = (n - dark) / n`.",
            "Solve for θ: `answer = 1 - lit**(1 / bulbs)`.",
        ],
        mistakes=[
            Mistake(
                "estimated what is seen, not the parameter",
                "That is the share of dark strings. θ is the probability for one bulb.",
                "dark / n",
            ),
            Mistake(
                "allowed one dud to a string",
                "You counted one dud for each dark string, but a dark string may hold several.",
                "dark / (n * bulbs)",
            ),
            Mistake(
                "swapped heads and tails",
                "It is the strings that light whose bulbs are all good. You used the share of "
                "dark ones.",
                "1 - (dark / n)**(1 / bulbs)",
            ),
        ],
        decimals=4,
    ),
    Problem(
        name="rival_breeders",
        lesson="09",
        title="The rival pea breeders",
        topic="likelihood",
        story=(
            "One breeder says that a cross gives white flowers with probability {first}, and "
            "another says {second}. Plants flower independently. Of {n} plants, {h} have white "
            "flowers. What is the first breeder's likelihood divided by the second's?"
        ),
        numbers={
            "first": [0.2, 0.25, 0.3],
            "second": [0.4, 0.5],
            "n": range(10, 25),
            "h": range(2, 10),
        },
        only_if="0.2 < answer < 30",
        reference=lambda first, second, n, h: (
            lib.binomial_probability(first, h, n - h) / lib.binomial_probability(second, h, n - h)
        ),
        working=[
            "The other `t = n - h` plants are data too. The number of orders is the same for both "
            "breeders, so it cancels.",
            "The white plants give the ratio `white = (first / second)**h`, and the others "
            "`rest = ((1 - first) / (1 - second))**t`.",
            "Together: `answer = white * rest`.",
        ],
        mistakes=[
            Mistake(
                "left out the tails", "The plants without white flowers are data too.", "white"
            ),
            Mistake(
                "turned the ratio over",
                "That is the second breeder's likelihood divided by the first's.",
                "1 / answer",
            ),
            Mistake(
                "gave a probability for a ratio",
                "That is the first breeder's posterior from even odds. You are asked for the "
                "ratio of the likelihoods.",
                "answer / (1 + answer)",
            ),
        ],
        decimals=2,
        probability=False,
    ),
    Judgement(
        name="two_likelihood_curves",
        lesson="09",
        title="Read the two curves",
        topic="likelihood",
        story=(
            "Two teams, North and South, each net {animals} in their own valley, to estimate the "
            "share θ that {trait}. The figure shows their likelihoods, each scaled to a peak of "
            "1. What can you tell about North, compared with South?"
        ),
        cases=[
            {"animals": "bats", "trait": "are female"},
            {"animals": "finches", "trait": "carry ticks"},
            {"animals": "trout", "trait": "were born in the wild"},
        ],
        numbers={
            "north": span(0.3, 0.7, 0.1),
            "south": span(0.3, 0.7, 0.1),
            "more": ["North", "South"],
            "few": [10, 20],
            "many": [150, 200],
            "higher": "'North' if north > south else 'South'",
        },
        only_if="abs(north - south) > 0.15",
        options={
            "North North": Option(
                "A higher estimate, from more data.",
                "That needs North's curve to be both further right and narrower than South's, and "
                "it is not.",
            ),
            "North South": Option(
                "A higher estimate, from less data.",
                "That needs North's curve to be both further right and wider than South's, and it "
                "is not.",
            ),
            "South North": Option(
                "A lower estimate, from more data.",
                "That needs North's curve to be both further left and narrower than South's, and "
                "it is not.",
            ),
            "South South": Option(
                "A lower estimate, from less data.",
                "That needs North's curve to be both further left and wider than South's, and it "
                "is not.",
            ),
        },
        right="higher + ' ' + more",
        working=[
            "The maximum likelihood estimate is where a curve peaks: {north} for North, and "
            "{south} for South.",
            "The peak says nothing of how much data there were. The width does: more data leave "
            "fewer values of θ that explain them well.",
            "So {higher} has the higher estimate, and {more}, with the narrower curve, has more "
            "data.",
        ],
        figure=_two_likelihoods,
        description=(
            "Two hills of equal height, against θ from 0 to 1. North's peaks at {north} and "
            "South's at {south}. {more}'s is less than half as wide as the other."
        ),
    ),
]
