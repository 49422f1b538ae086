"""Problems with drawn numbers for lesson 17."""

import scipy

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="germination_spread",
        lesson="17",
        title="How unsure is the botanist?",
        story=(
            "A botanist's belief about the share of some ancient seeds that will sprout is "
            "Beta({alpha}, {beta}). What is the standard deviation of her belief?"
        ),
        numbers={"alpha": range(2, 13), "beta": range(2, 16)},
        reference=lambda alpha, beta: lib.beta_sd(alpha, beta),
        working=[
            "With s = α + β = `s = alpha + beta`, the mean is `mean = alpha / s`.",
            "The variance is mean × (1 − mean) / (s + 1), which is "
            "`variance = mean * (1 - mean) / (s + 1)`.",
            "The standard deviation is its square root: `answer = sqrt(variance)`.",
        ],
        mistakes=[
            Mistake(
                "gave the variance for the standard deviation",
                "That is the variance. Take its square root.",
                "variance",
            ),
            Mistake(
                "dropped the + 1 from the variance",
                "The variance divides by α + β + 1, and you divided by α + β.",
                "sqrt(mean * (1 - mean) / s)",
            ),
            Mistake(
                "gave the spread of one outcome",
                "That is the spread of one seed's outcome, 0 or 1. You are asked for the spread "
                "of θ.",
                "sqrt(mean * (1 - mean))",
            ),
        ],
    ),
    Problem(
        name="height_of_a_beta",
        lesson="17",
        title="The height of a belief",
        story=(
            "A coach's belief about the share θ of serves that a player lands is Beta({alpha}, "
            "{beta}). What is the density at θ = {theta}?"
        ),
        numbers={"alpha": range(3, 7), "beta": range(2, 5), "theta": span(0.4, 0.8, 0.05)},
        reference=lambda alpha, beta, theta: lib.beta_pdf(theta, alpha, beta),
        working=[
            "The exponents are one less than the parameters: `a = alpha - 1` and `b = beta - 1`.",
            "The curve's shape gives `shape = theta**a * (1 - theta)**b`.",
            "Its whole area is B(α, β) = "
            "`area = factorial(a) * factorial(b) / factorial(a + b + 1)`.",
            "The density is `answer = shape / area`.",
        ],
        mistakes=[
            Mistake(
                "did not normalise",
                "That is the shape alone. Divide by B(α, β), so that the area is 1.",
                "shape",
            ),
            Mistake(
                "used α and β as the exponents",
                "The exponents are α − 1 and β − 1.",
                "answer * theta * (1 - theta)",
            ),
            Mistake(
                "swapped α and β",
                "α goes with θ, and β with 1 − θ.",
                "theta**b * (1 - theta)**a / area",
            ),
        ],
        decimals=2,
        probability=False,
    ),
    Problem(
        name="quiz_forecaster",
        lesson="17",
        title="A belief in two numbers",
        story=(
            'A ferry captain says of the share θ of winter crossings that get cancelled: "I '
            'expect {mean}, with a standard deviation of {sd}." You describe her belief by the '
            "Beta(α, β) with that mean and that standard deviation. What is α?"
        ),
        numbers={"mean": span(0.15, 0.45), "sd": span(0.05, 0.12)},
        reference=lambda mean, sd: scipy.optimize.brentq(
            lambda a: lib.beta_sd(a, a * (1 - mean) / mean) - sd, 0.5, 60, xtol=1e-7
        ),
        working=[
            "With s = α + β, a Beta's variance is mean × (1 − mean) / (s + 1). Hers is "
            "`variance = sd**2`.",
            "Solve for s: `s = mean * (1 - mean) / variance - 1`.",
            "The mean is α / s, so α = `answer = mean * s`.",
        ],
        mistakes=[
            Mistake(
                "dropped the + 1 from the variance",
                "The variance divides by α + β + 1, so take 1 off to get α + β.",
                "mean * (s + 1)",
            ),
            Mistake(
                "took the standard deviation for the variance",
                "Square the standard deviation before you use the formula for the variance.",
                "mean * (mean * (1 - mean) / sd - 1)",
            ),
            Mistake("swapped α and β", "That is β.", "(1 - mean) * s"),
            Mistake("gave α + β for α", "That is α + β. α is the mean's share of it.", "s"),
        ],
        decimals=2,
        probability=False,
        quiz=True,
    ),
    Judgement(
        name="which_beta",
        lesson="17",
        title="Which Beta says that?",
        story="{speaker} Which prior for θ says that best?",
        cases=[
            {
                "speaker": (
                    "A farmer says of the share θ of a new hen's eggs that will hatch: \"About "
                    '{mean:%}, I suppose, but I could easily be 15 points out."'
                ),
                "fits": "loose",
                "why": "The belief is a hill with mean {mean}, loosely held: Beta({a}, {b}).",
            },
            {
                "speaker": (
                    'A teacher says of the share θ of pupils who will pass a new test: "My guess '
                    'is that {rest:%} will fail, give or take 15 points."'
                ),
                "fits": "loose",
                "why": (
                    "θ counts passes, so the mean is {mean}, and it is loosely held: Beta({a}, "
                    "{b})."
                ),
            },
            {
                "speaker": (
                    'An airline says of the share θ of its flights that leave on time: "It is '
                    '{mean:%}, give or take a point or two."'
                ),
                "fits": "firm",
                "why": "The mean is {mean}, and it is firmly held: Beta({big_a}, {big_b}).",
            },
            {
                "speaker": (
                    'A grower says of the share θ of her bulbs that flower: "Years of records '
                    'show that {rest:%} do not, to within a point or two."'
                ),
                "fits": "firm",
                "why": (
                    "θ counts the bulbs that flower, so the mean is {mean}, and it is firmly "
                    "held: Beta({big_a}, {big_b})."
                ),
            },
            {
                "speaker": (
                    'A librarian says of the share θ of books that come back late: "{mean:%} are '
                    'on time, give or take a point or two."'
                ),
                "fits": "turned",
                "why": (
                    "θ counts the late books, so the mean is {rest}, and it is firmly held: "
                    "Beta({big_b}, {big_a})."
                ),
            },
            {
                "speaker": (
                    'A doctor says of the share θ of patients who get a sore arm: "Large trials '
                    'put it at {rest:%}, to within a point or two."'
                ),
                "fits": "turned",
                "why": "The mean is {rest}, and it is firmly held: Beta({big_b}, {big_a}).",
            },
            {
                "speaker": (
                    "A chemist says of the share θ of a batch of glue sticks that will set: "
                    '"Nearly all or nearly none, as a rule. I cannot say which."'
                ),
                "fits": "ends",
                "why": (
                    "The belief is a U, piled up at both ends. That needs both hyperparameters "
                    "below 1."
                ),
            },
            {
                "speaker": (
                    "A brewer says of the share θ of bottles from one vat that will be sour: "
                    '"Over the years it averages a half, but a single vat is seldom anywhere near '
                    'that."'
                ),
                "fits": "ends",
                "why": (
                    "The belief is a U, piled up at both ends. That needs both hyperparameters "
                    "below 1."
                ),
            },
            {
                "speaker": (
                    "A diver says of the share θ of a wreck's jars that are whole: \"Any share is "
                    'as plausible to me as any other."'
                ),
                "fits": "flat",
                "why": "The belief is level from 0 to 1, which needs exponents of 0: Beta(1, 1).",
            },
            {
                "speaker": (
                    'A linguist says of the share θ of villagers who speak the old tongue: "I '
                    'would bet the same on any two ranges of equal width."'
                ),
                "fits": "flat",
                "why": "The belief is level from 0 to 1, which needs exponents of 0: Beta(1, 1).",
            },
        ],
        numbers={
            "a": [7, 7.5, 8],
            "b": "10 - a",
            "mean": "a / 10",
            "rest": "1 - mean",
            "big_a": "80 * a",
            "big_b": "80 * b",
            "small": [0.1, 0.2],
        },
        options={
            "ends": Option(
                "Beta({small}, {small})",
                "That is a U, which says that θ is probably near 0 or near 1. The speaker does "
                "not favour the ends.",
            ),
            "flat": Option(
                "Beta(1, 1)",
                "That is level, and the speaker finds some values more plausible than others.",
            ),
            "loose": Option(
                "Beta({a}, {b})",
                "That is a broad hill, which says {mean} give or take about 0.13. The speaker's "
                "belief is no broad hill.",
            ),
            "firm": Option(
                "Beta({big_a}, {big_b})",
                "That says that θ is {mean}, give or take about 0.015. The speaker is not that "
                "sure of that value. Check what θ counts, and how much doubt is voiced.",
            ),
            "turned": Option(
                "Beta({big_b}, {big_a})",
                "That says that θ is {rest}, give or take about 0.015. The speaker is not that "
                "sure of that value. Check what θ counts, and how much doubt is voiced.",
            ),
        },
        right="fits",
        working=[
            "See what θ is the share of. Then choose a shape: a hill, a level line or a U.",
            "For a hill, α / (α + β) says where the belief is, and α + β says how firmly it is "
            "held.",
            "{why}",
        ],
    ),
]
