"""Priors, posteriors and predictions for a variable with more than two values."""

import numpy as np
from scipy import special

import solutions_lib as lib
from bayes_course.exercises import draws
from bayes_course.exercises.kinds import Arguments, Choice, Function, Mistake, Number
from coursekit.compare import Tolerance


def some_alphas(rng: np.random.Generator, size: int) -> np.ndarray:
    return rng.uniform(0.2, 6, size).round(1)


def alphas_and_counts(rng: np.random.Generator) -> Arguments:
    size = draws.count(rng, 2, 7)
    return some_alphas(rng, size), rng.integers(1, 30, size)


def point_and_alphas(rng: np.random.Generator) -> Arguments:
    size = draws.count(rng, 2, 6)
    return draws.table(rng, size), some_alphas(rng, size)


def some_values_seen(rng: np.random.Generator) -> Arguments:
    size = draws.count(rng, 1, 6)
    return rng.integers(1, 20, size), size + draws.count(rng, 1, 20), draws.number(rng, 0.1, 3)


def matching_pair(alphas: list[int]) -> float:
    """The chance that the next two values are equal."""
    return float(lib.streak_probability(alphas, sum(alphas) - np.array(alphas), 2).sum())


def first_is_largest(first: float, *others: float) -> float:
    """Dirichlet shares are in proportion to independent Gammas, so one integral compares them."""
    evenly_spread = special.gammaincinv(first, (np.arange(2000) + 0.5) / 2000)
    return float(special.gammainc(others, evenly_spread[:, None]).prod(axis=1).mean())


dirichlet_update = Function(
    name="dirichlet_update",
    reference=lib.dirichlet_update,
    examples=[([1, 2, 3], [5, 0, 2]), ([0.5, 0.5, 0.5, 0.5], [0, 7, 1, 2])],
    draw=alphas_and_counts,
    mistakes=[
        Mistake(
            "returned the exponents",
            "Those are the exponents of the thetas. Each parameter is one more than its exponent.",
            lambda alphas, counts: alphas + counts - 1,
        ),
        Mistake(
            "multiplied the parameters by the counts",
            "It is the prior and the likelihood that multiply. Their exponents add.",
            lambda alphas, counts: alphas * counts,
        ),
        Mistake(
            "normalised the parameters",
            "The parameters are not probabilities. Their total records how much you have seen, "
            "so do not divide by it.",
            lambda alphas, counts: (alphas + counts) / np.sum(alphas + counts),
        ),
        Mistake(
            "added the total to every value",
            "Each parameter grows by the count of its own value, not by the total of them all.",
            lambda alphas, counts: alphas + np.sum(counts),
        ),
    ],
    hints=[
        "Compare the exponent of one theta in the prior with its exponent in the posterior.",
        "A parameter is its exponent plus 1, before and after. What has been added to it?",
    ],
    why="Multiplying powers of the same theta adds their exponents, so each count lands on its "
    "own parameter and the posterior is a Dirichlet again.",
)

dirichlet_predictive = Function(
    name="dirichlet_predictive",
    reference=lib.dirichlet_predictive,
    examples=[([1, 1, 1], [5, 0, 2]), ([2, 1, 0.5, 0.5], [0, 3, 1, 2])],
    draw=alphas_and_counts,
    edges={"no observations": lambda rng: (some_alphas(rng, 4), [0, 0, 0, 0])},
    mistakes=[
        Mistake(
            "kept one value's count in the denominator",
            "Each of your denominators has only that value's own count. All the values share "
            "one total.",
            lambda alphas, counts: (alphas + counts) / (np.sum(alphas) + counts),
        ),
        Mistake(
            "added only one alpha to the total",
            "Your results sum to more than 1. The total needs every value's imaginary count.",
            lambda alphas, counts: (alphas + counts) / (alphas + np.sum(counts)),
        ),
        Mistake(
            "ignored the prior",
            "Those are the plain shares, which give an unseen value no chance. Use `alphas` too.",
            lambda alphas, counts: counts / np.sum(counts),
        ),
        Mistake(
            "predicted from the posterior's peak",
            "Taking 1 from each parameter gives the mode. A prediction is the mean.",
            lambda alphas, counts: (alphas + counts - 1) / np.sum(alphas + counts - 1),
        ),
        Mistake(
            "always added one",
            "You added 1 to each count, whatever the prior. Add the `alphas` that you are given.",
            lambda alphas, counts: (counts + 1) / np.sum(counts + 1),
        ),
    ],
    hints=[
        "Start from the posterior's parameters.",
        "Each value's chance is its parameter's share of the total, so the results sum to 1.",
    ],
    why="Each value against all the rest is a Beta, whose mean is that value's share of all the "
    "counts, real and imaginary.",
)

two_toys_match = Number(
    name="two_toys_match",
    answer=matching_pair([7, 4, 3, 1, 1]),
    mistakes=[
        Mistake(
            "used one prediction for both draws",
            "You squared each prediction. The first toy makes its own kind likelier for the "
            "second.",
            76 / 256,
        ),
        Mistake(
            "left out the unseen values",
            "Your list has only the three kinds that you have had. The poster shows five.",
            matching_pair([7, 4, 3]),
        ),
        Mistake(
            "plugged in the shares observed",
            "That takes the mixture to be exactly what you have seen. Eleven toys leave it "
            "uncertain.",
            49 / 121,
        ),
        Mistake(
            "answered for one kind",
            "That is the chance of two robots. Any matching pair will do.",
            56 / 272,
        ),
        Mistake(
            "dropped the pairs of unseen kinds",
            "Nearly. The two kinds that you have not had could come as a pair too.",
            88 / 272,
        ),
    ],
    hints=[
        "How many values are there? Write down the parameter of each in the posterior.",
        "For each kind, predict it, count it as seen, and predict it again. Then add over the "
        "kinds.",
    ],
    why="The posterior is Dirichlet(7, 4, 3, 1, 1). A kind with parameter a comes twice with "
    "probability a/16 × (a + 1)/17, and the five cases add to 92/272.",
)

where_small_alphas_sit = Choice(
    name="where_small_alphas_sit",
    answer="B",
    mistakes=[
        Mistake(
            "took the mean for the typical value",
            "The centre is the mean, but a mean need not be a likely place. What sign do the "
            "exponents have?",
            "A",
        ),
        Mistake(
            "thought equal alphas make a flat prior",
            "Equal alphas treat the colours alike. The density is flat only if each exponent is 0.",
            "C",
        ),
        Mistake(
            "read the alphas as probabilities",
            "The alphas are imaginary counts. Any positive numbers will do, whatever their sum.",
            "D",
        ),
    ],
    hints=[
        "Each theta is raised to its alpha minus 1. What is that here?",
        "What happens to a negative power of theta as theta approaches 0?",
    ],
    why="The exponents are negative, so the density soars wherever a share nears 0, and most of "
    "all where two do. Small alphas say that one colour probably dominates, without saying which.",
)

ames_wins = Number(
    name="ames_wins",
    answer=first_is_largest(21, 18, 14),
    decimals=2,
    mistakes=[
        Mistake(
            "gave the next voter's chance",
            "That is Ames's expected share of the vote. The question is how likely that share is "
            "to be the largest.",
            21 / 53,
        ),
        Mistake(
            "asked for a majority",
            "That is the chance that Ames gets more than half. Beating each of the others is "
            "enough.",
            lib.beta_upper_tail(0.5, 21, 32),
        ),
        Mistake(
            "compared with the runner-up only",
            "That is the chance that Ames beats Brook. Cole could be ahead of both.",
            first_is_largest(21, 18),
        ),
        Mistake(
            "multiplied dependent events",
            "That is what you get by multiplying the chances of beating Brook and of beating "
            "Cole. They are not independent: a high share for Ames helps with both.",
            first_is_largest(21, 18) * first_is_largest(21, 14),
        ),
        Mistake(
            "took the leader of the poll for the winner",
            "Ames leads the poll, but 50 voters leave the shares of the city uncertain.",
            1,
        ),
    ],
    hints=[
        "The unknown is the list of three shares in the whole city. What is its posterior?",
        "Draw 100,000 lists from it, and count how often the first share beats both of the others.",
    ],
    why="The posterior is Dirichlet(21, 18, 14), and Ames has the largest share in a little "
    "under two thirds of its draws. An expected share and a chance of winning are different "
    "things.",
)

unseen_probability = Function(
    name="unseen_probability",
    reference=lib.unseen_probability,
    examples=[([4, 2], 5, 1), ([7, 1, 2], 8, 0.5), ([3], 4, 2)],
    draw=some_values_seen,
    edges={
        "every value seen": lambda rng: (rng.integers(1, 20, 4), 4, draws.number(rng)),
        "nothing seen yet": lambda rng: ([], draws.count(rng, 2, 20), draws.number(rng)),
    },
    tolerance=Tolerance(absolute=1e-12),
    mistakes=[
        Mistake(
            "gave the chance of one unseen value",
            "That is the chance of one particular unseen value. Any of them would be new.",
            lambda seen, n_values, alpha: alpha / (n_values * alpha + np.sum(seen)),
        ),
        Mistake(
            "left the unseen values out of the total",
            "Your total has imaginary counts for the seen values only. Every value has one.",
            lambda seen, n_values, alpha: (
                (n_values - len(seen)) * alpha / (len(seen) * alpha + np.sum(seen))
            ),
        ),
        Mistake(
            "gave the prior's whole weight",
            "That is the share of all the imaginary counts. Some belong to values already seen.",
            lambda seen, n_values, alpha: n_values * alpha / (n_values * alpha + np.sum(seen)),
        ),
        Mistake(
            "always added one",
            "You gave each value an imaginary count of 1. It should be `alpha`.",
            lambda seen, n_values, alpha: (n_values - len(seen)) / (n_values + np.sum(seen)),
        ),
        Mistake(
            "gave the chance of a value already seen",
            "That is the chance that the next value is a familiar one. You want the rest.",
            lambda seen, n_values, alpha: np.sum(seen + alpha) / (n_values * alpha + np.sum(seen)),
        ),
        Mistake(
            "left alpha out of the total",
            "Your total counts 1 for each possible value, while your numerator counts `alpha`. "
            "They are the same imaginary counts.",
            lambda seen, n_values, alpha: (
                (n_values - len(seen)) * alpha / (n_values + np.sum(seen))
            ),
        ),
        Mistake(
            "found no unseen values",
            "You found no unseen values. `seen` has no zeros to look for: compare its length "
            "with `n_values`.",
            lambda seen, n_values, alpha: 0,
        ),
    ],
    hints=[
        "How many values have not been seen? What is the posterior parameter of each?",
        "Add up all the posterior's parameters: every real count, and `alpha` for every value.",
        "The answer is the unseen values' share of that total.",
    ],
    why="Each unseen value holds only its imaginary count, and their chances add. So the answer "
    "depends on how many values you thought possible, which the data did not tell you.",
)

dirichlet_log_pdf = Function(
    name="dirichlet_log_pdf",
    reference=lib.dirichlet_log_pdf,
    examples=[([0.2, 0.3, 0.5], [3, 1, 4]), ([0.1, 0.6, 0.3], [1, 1, 1]), ([0.7, 0.3], [2.5, 0.5])],
    draw=point_and_alphas,
    edges={
        "alphas in the thousands": lambda rng: (draws.table(rng, 4), rng.integers(1000, 5000, 4)),
    },
    tolerance=Tolerance(absolute=1e-9),
    mistakes=[
        Mistake(
            "left out the constant",
            "That is the shape alone. The Gamma terms are what make the total probability 1.",
            lambda theta, alphas: np.sum((alphas - 1) * np.log(theta)),
        ),
        Mistake(
            "used alpha for the exponent",
            "Each theta is raised to one less than its parameter.",
            lambda theta, alphas: (
                special.gammaln(np.sum(alphas))
                - np.sum(special.gammaln(alphas))
                + np.sum(alphas * np.log(theta))
            ),
        ),
        Mistake(
            "turned the constant upside down",
            "The Gamma of the total is on top, so its logarithm is added. The others are "
            "subtracted.",
            lambda theta, alphas: (
                np.sum(special.gammaln(alphas))
                - special.gammaln(np.sum(alphas))
                + np.sum((alphas - 1) * np.log(theta))
            ),
        ),
        Mistake(
            "returned the density itself",
            "That is the density. Return its natural logarithm.",
            lambda theta, alphas: np.exp(lib.dirichlet_log_pdf(theta, alphas)),
        ),
        Mistake(
            "took the logarithm last",
            "Gamma overflowed before you took the logarithm. Take it of each factor, with "
            "`special.gammaln`, and add.",
            lambda theta, alphas: np.log(
                special.gamma(np.sum(alphas))
                / np.prod(special.gamma(alphas))
                * np.prod(theta ** (alphas - 1))
            ),
        ),
        Mistake(
            "multiplied and divided the logarithms",
            "You put `gammaln` in place of Gamma and kept the fraction. Logarithms are added "
            "where their numbers multiply, and subtracted where they divide.",
            lambda theta, alphas: (
                special.gammaln(np.sum(alphas)) / np.prod(special.gammaln(alphas))
                + np.sum((alphas - 1) * np.log(theta))
            ),
        ),
    ],
    hints=[
        "A logarithm turns products into sums, division into subtraction and powers into factors.",
        "There are three parts: the Gamma on top, the Gammas below, and the powers of theta.",
        "The first is the `gammaln` of a sum. The second is a sum of `gammaln`s.",
    ],
    why="The huge Gammas and the tiny powers nearly cancel. As logarithms they are all modest "
    "numbers, so nothing overflows on the way.",
)

mended_denominator = Number(
    name="mended_denominator",
    answer=lib.dirichlet_predictive([2, 2, 2], [8, 1, 4])[0],
    mistakes=[
        Mistake(
            "kept one value's count in the denominator",
            "That is the faulty working's own result. Its three fractions have three different "
            "denominators. Should they?",
            10 / 14,
        ),
        Mistake(
            "added only one alpha to the total",
            "You have all the real counts in the denominator, but only one colour's imaginary "
            "ones.",
            10 / 15,
        ),
        Mistake(
            "left the prior out of the denominator",
            "The imaginary counts are in your numerator, so they belong in the total as well.",
            10 / 13,
        ),
        Mistake(
            "rescaled the faulty fractions",
            "Rescaling makes them sum to 1, but keeps their wrong proportions. Mend the "
            "denominator itself.",
            (10 / 14) / 1.74,  # as printed; the exact total rounds to one of the same spellings
        ),
    ],
    hints=[
        "Write down the posterior's three parameters. What share of their total is red's?",
        "In the faulty formula the letter i has two jobs. Which terms should the sum run over?",
    ],
    why="The posterior is Dirichlet(10, 3, 6), so red gets 10/19. The denominator is the sum over "
    "all j of (alpha_j + n_j), the same for each colour. A sum needs a letter of its own, and "
    "brackets.",
)

EXERCISES = [
    dirichlet_update,
    dirichlet_predictive,
    two_toys_match,
    where_small_alphas_sit,
    ames_wins,
    unseen_probability,
    dirichlet_log_pdf,
    mended_denominator,
]
