"""The Beta distribution: its normaliser, shape, mean and spread."""

import math

import numpy as np
from scipy import special

import solutions_lib as lib
from bayes_course.exercises import draws
from bayes_course.exercises.kinds import Arguments, Choice, Function, Mistake, Number


def parameters(rng: np.random.Generator) -> Arguments:
    return round(draws.number(rng, 0.5, 12), 1), round(draws.number(rng, 0.5, 12), 1)


def near_a_narrow_peak(rng: np.random.Generator) -> Arguments:
    alpha, beta = draws.count(rng, 1000, 3000), draws.count(rng, 1000, 3000)
    return round(alpha / (alpha + beta), 2), alpha, beta


DENSITY_MISTAKES = [
    Mistake(
        "left out the normaliser",
        "The shape is right, but the area under it is not 1. Bring in B(alpha, beta).",
        lambda theta, alpha, beta: theta ** (alpha - 1) * (1 - theta) ** (beta - 1),
    ),
    Mistake(
        "used the parameters as exponents",
        "Your exponents are the parameters themselves. Each should be one less, so that "
        "Beta(1, 1) comes out flat.",
        lambda theta, alpha, beta: theta**alpha * (1 - theta) ** beta / special.beta(alpha, beta),
    ),
    Mistake(
        "multiplied by the area",
        "You multiplied by B(alpha, beta). It is the area of the unscaled curve, so it has "
        "to be divided out.",
        lambda theta, alpha, beta: (
            theta ** (alpha - 1) * (1 - theta) ** (beta - 1) * special.beta(alpha, beta)
        ),
    ),
    Mistake(
        "swapped alpha and beta",
        "Your curve is the mirror image. `alpha` goes with theta, as heads do.",
        lambda theta, alpha, beta: (
            theta ** (beta - 1) * (1 - theta) ** (alpha - 1) / special.beta(alpha, beta)
        ),
    ),
]


constant_from_factorials = Number(
    name="constant_from_factorials",
    answer=1 / lib.beta_normalizer(5, 3),
    decimals=2,
    mistakes=[
        Mistake(
            "took the exponents for the parameters",
            "That is the constant of Beta(4, 2). Each parameter is one more than its exponent.",
            20,
        ),
        Mistake(
            "gave the area for the constant",
            "That is B, the area under the curve. What must you multiply it by to get 1?",
            lib.beta_normalizer(5, 3),
        ),
        Mistake(
            "took the gamma function for the factorial",
            "You took factorials of the parameters and their total. Subtract 1 from each first.",
            56,
        ),
        Mistake(
            "integrated the factors separately",
            "The integral of a product is not the product of the integrals. Use the formula for B.",
            15,
        ),
    ],
    hints=[
        "The exponents are alpha - 1 and beta - 1. What are alpha and beta?",
        "Put them into the factorial formula for B. The density is divided by B, so c is 1 / B.",
    ],
    why="The prior is Beta(5, 3), and B(5, 3) = 4! 2! / 7! = 1/105. The constant undoes that area.",
)

beta_density = Function(
    name="beta_density",
    reference=lib.beta_pdf,
    examples=[(0.25, 3, 2), (0.6, 2, 5), (0.1, 0.5, 1.5), (0.3, 1, 1)],
    draw=lambda rng: (draws.number(rng), *parameters(rng)),
    edges={
        "an array of thetas": lambda rng: ([draws.number(rng) for _ in range(3)], *parameters(rng)),
        "parameters near 200": lambda rng: (
            draws.number(rng, 0.47, 0.53),
            draws.count(rng, 180, 200),
            draws.count(rng, 180, 200),
        ),
    },
    mistakes=[
        *DENSITY_MISTAKES,
        Mistake(
            "built B from gamma functions",
            "The gamma function overflows a float beyond 171. Use `special.beta` for B.",
            lambda theta, alpha, beta: (
                theta ** (alpha - 1)
                * (1 - theta) ** (beta - 1)
                * (math.gamma(alpha + beta) / math.gamma(alpha) / math.gamma(beta))
            ),
        ),
    ],
    hints=[
        "The numerator is two powers multiplied together. Mind the minus ones.",
        "Divide by `special.beta(alpha, beta)`. A bare `beta` is your parameter, not the function.",
    ],
    why="The two powers give the shape, and dividing by B scales its area to 1.",
)

belief_of_two_halves = Choice(
    name="belief_of_two_halves",
    answer="A",
    mistakes=[
        Mistake(
            "read the parameters as probabilities",
            "The two halves are not chances of heads and tails. Work out the exponents, then "
            "compare the heights at 0.5 and 0.01.",
            "B",
        ),
        Mistake(
            "thought equal parameters mean flat",
            "Equal parameters make the curve symmetric. It is flat only if both exponents are 0.",
            "C",
        ),
        Mistake(
            "thought a density must be bounded",
            "A density may rise without limit, so long as its area is finite. Try "
            "`special.beta(0.5, 0.5)`, which is that area.",
            "D",
        ),
    ],
    hints=[
        "What are the two exponents? What does a negative power do to a number near 0?",
        "Work out the density at 0.01, 0.5 and 0.99.",
    ],
    why="Both exponents are negative, so the curve is a U that climbs towards both ends. It is "
    "symmetric about 0.5, yet 0.5 is the value that it believes in least.",
)

beta_mean = Function(
    name="beta_mean",
    reference=lib.beta_mean,
    examples=[(3, 2), (2, 6), (0.5, 4)],
    draw=parameters,
    mistakes=[
        Mistake(
            "gave the mode for the mean",
            "That is the formula for the peak. A lopsided curve does not balance at its peak.",
            lambda alpha, beta: (alpha - 1) / (alpha + beta - 2),
        ),
        Mistake(
            "swapped alpha and beta",
            "That is the mean chance of tails. A larger `alpha` should pull the mean up.",
            lambda alpha, beta: beta / (alpha + beta),
        ),
        Mistake(
            "gave the odds for the mean",
            "That is a ratio of one parameter to the other, and can exceed 1. Divide by the total.",
            lambda alpha, beta: alpha / beta,
        ),
        Mistake(
            "left out the brackets",
            "Python divides before it adds. Put brackets round the denominator.",
            lambda alpha, beta: alpha / alpha + beta,
        ),
    ],
    hints=[
        "The last expression of the derivation needs no integrals and no gamma functions.",
        "The mean is the share of the two parameters' total that belongs to `alpha`.",
    ],
    why="Multiplying by theta raises alpha by one, so the mean is a ratio of two normalisers, in "
    "which nearly everything cancels.",
)

exam_standing = Number(
    name="exam_standing",
    answer=lib.beta_mean(8, 3),
    mistakes=[
        Mistake(
            "gave the peak for the mean",
            "That is the share that you beat, where the posterior peaks. For its mean, remember "
            "that each parameter is one more than its exponent.",
            7 / 9,
        ),
        Mistake(
            "ignored the data",
            "That is the mean of the prior. Each comparison is a flip that tells you something.",
            0.5,
        ),
        Mistake(
            "swapped wins and losses",
            "That is the share who beat you. Your standing is the share whom you beat.",
            3 / 11,
        ),
        Mistake(
            "added one to the wins only",
            "That counts an extra win and no extra loss. Both parameters are one more than their "
            "exponents.",
            8 / 10,
        ),
        Mistake(
            "counted themselves among the strangers",
            "That is 7 out of the ten of you. Only the nine comparisons are data, and the "
            "question is about all who sat the exam.",
            7 / 10,
        ),
    ],
    hints=[
        "If your standing is theta, what is the chance that you beat one random stranger?",
        "Multiply the flat prior by the likelihood of seven wins and two losses. Which Beta has "
        "those exponents?",
    ],
    why="The posterior is proportional to theta^7 (1 - theta)^2, so it is Beta(8, 3), with mean "
    "8/11. Nine strangers are few, so it stays a little nearer to the middle than 7/9.",
)

beta_sd = Function(
    name="beta_sd",
    reference=lib.beta_sd,
    examples=[(3, 2), (1, 1), (2, 6.5)],
    draw=parameters,
    edges={"parameters in the thousands": lambda rng: near_a_narrow_peak(rng)[1:]},
    mistakes=[
        Mistake(
            "gave the variance",
            "That is the variance. The standard deviation is its square root.",
            lambda alpha, beta: alpha * beta / ((alpha + beta) ** 2 * (alpha + beta + 1)),
        ),
        Mistake(
            "gave the spread of one flip",
            "That is the spread of a single flip's 0 or 1. The spread of theta shrinks as the "
            "parameters grow.",
            lambda alpha, beta: math.sqrt(alpha * beta) / (alpha + beta),
        ),
        Mistake(
            "dropped the 1 from the denominator",
            "Close, but a little too wide. Raising `alpha` a second time starts from a total "
            "that is already one larger.",
            lambda alpha, beta: math.sqrt(alpha * beta / (alpha + beta) ** 3),
        ),
        Mistake(
            "forgot to subtract the squared mean",
            "That is the root of the mean of theta squared, which measures distance from 0. "
            "Spread is measured from the mean.",
            lambda alpha, beta: math.sqrt(
                alpha * (alpha + 1) / (alpha + beta) / (alpha + beta + 1)
            ),
        ),
        Mistake(
            "left the normalisers uncancelled",
            "B underflows to 0 here. Cancel the gamma functions on paper, and only a few simple "
            "factors are left.",
            lambda alpha, beta: np.sqrt(
                special.beta(alpha + 2, beta) / special.beta(alpha, beta)
                - (alpha / (alpha + beta)) ** 2
            ),
        ),
        Mistake(
            "took the root of a negative variance",
            "The root of a negative number is nan. Check that you square the mean, and take that "
            "away from the mean of theta squared.",
            lambda alpha, beta: np.sqrt(
                alpha * (alpha + 1) / (alpha + beta) / (alpha + beta + 1) - alpha / (alpha + beta)
            ),
        ),
        Mistake(
            "halved the variance",
            "That is half the variance. Python reads `** 1 / 2` as a power of 1 and then a "
            "division: write `** 0.5`.",
            lambda alpha, beta: lib.beta_sd(alpha, beta) ** 2 / 2,
        ),
    ],
    hints=[
        "Multiplying the density by theta squared raises `alpha` by two.",
        "So the mean of theta squared is B(alpha + 2, beta) / B(alpha, beta). Go there in two "
        "steps of one.",
        "The first step gives the mean of Beta(alpha, beta), and the second that of "
        "Beta(alpha + 1, beta). Multiply them, subtract the squared mean, and take the root.",
    ],
    why="The variance simplifies to mean * (1 - mean) / (alpha + beta + 1). The ratio of the "
    "parameters sets the centre, and their total sets the width.",
)

client_alpha = Number(
    name="client_alpha",
    answer=(0.25 / 0.05**2 - 1) / 2,
    decimals=1,
    mistakes=[
        Mistake(
            "set the variance to the standard deviation",
            "That makes the variance 0.05. It is the standard deviation that should be 0.05.",
            2,
        ),
        Mistake(
            "gave the total of both parameters",
            "That is the total of the two parameters. Each of them is half of it.",
            99,
        ),
        Mistake(
            "dropped the 1 from the denominator",
            "Very near, but `beta_sd` gives a little under 0.05 there. Have you lost a 1?",
            50,
        ),
    ],
    hints=[
        "Put beta = alpha into your formula for the variance. Most of it cancels.",
        "Set what is left equal to 0.05 squared and solve. Check the result with `beta_sd`.",
    ],
    why="With equal parameters the variance is 1 / (4 (2 alpha + 1)). Setting that to 0.0025 "
    "makes 2 alpha + 1 equal to 100.",
)

unpunctual_line = Number(
    name="unpunctual_line",
    answer=lib.beta_upper_tail(0.4, 3, 12),
    mistakes=[
        Mistake(
            "took the wrong side of the threshold",
            "That is the chance that more than 60% are on time. Fewer on time means more that "
            "are late.",
            1 - lib.beta_upper_tail(0.4, 3, 12),
        ),
        Mistake(
            "mixed up late and on time",
            "That is the chance that more than 60% are late. If fewer than 60% are on time, how "
            "many are late?",
            lib.beta_upper_tail(0.6, 3, 12),
        ),
        Mistake(
            "ignored the spread",
            "Beta(1, 4) has her mean, but is wider than she said. Use the standard deviation to "
            "find the total of the two parameters.",
            lib.beta_upper_tail(0.4, 1, 4),
        ),
        Mistake(
            "dropped the 1 from the variance",
            "Your Beta is a little too narrow. The variance has the total plus 1 in its "
            "denominator.",
            lib.beta_upper_tail(0.4, 3.2, 12.8),
        ),
        Mistake(
            "gave a density for a probability",
            "That is the curve's height at the threshold. A probability is an area.",
            lib.beta_pdf(0.4, 3, 12),
        ),
        Mistake(
            "used a symmetric bell curve",
            "That is the tail of a symmetric bell, two standard deviations out. Her Beta is "
            "lopsided, so find its own area.",
            special.ndtr(-2),
        ),
    ],
    hints=[
        "Let theta be the share of late trains. Its mean and variance give you alpha + beta, and "
        "then each of them.",
        "Check your pair with `beta_mean` and `beta_sd`. Then integrate the density over the "
        "thetas that the question describes.",
    ],
    why="A mean of 0.2 and a spread of 0.1 make the share late Beta(3, 12). Fewer than 60% on "
    "time is more than 40% late, and that tail holds about one chance in 25.",
)

beta_pdf = Function(
    name="beta_pdf",
    reference=lib.beta_pdf,
    examples=[(0.25, 3, 2), (0.6, 2, 5), (0.1, 0.5, 1.5), (0.3, 1, 1)],
    draw=lambda rng: (draws.number(rng), *parameters(rng)),
    edges={
        "an array of thetas": lambda rng: ([draws.number(rng) for _ in range(3)], *parameters(rng)),
        "parameters in the thousands": near_a_narrow_peak,
    },
    mistakes=[
        *DENSITY_MISTAKES,
        Mistake(
            "let the density underflow",
            "The powers and B are each too small for a float, though their ratio is not. Work "
            "out the log of the whole density, and exponentiate last.",
            lambda theta, alpha, beta: (
                theta ** (alpha - 1) * (1 - theta) ** (beta - 1) / special.beta(alpha, beta)
            ),
        ),
    ],
    hints=[
        "Start from the formula in your `beta_density`, and take its log on paper.",
        "Powers become multiples of logs, and dividing by B becomes subtracting its log.",
        "Combine the three terms using `np.log` and `special.betaln`, then call `np.exp` once.",
    ],
    why="The two powers give the shape and B scales its area to 1. In logs, the huge and tiny "
    "factors cancel before any of them has to be stored.",
)

EXERCISES = [
    constant_from_factorials,
    beta_density,
    belief_of_two_halves,
    beta_mean,
    beta_sd,
    client_alpha,
    unpunctual_line,
    beta_pdf,
    exam_standing,
]
