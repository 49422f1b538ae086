"""What makes a table a distribution, how to make one from counts, and how to read one."""

import numpy as np

import solutions_lib as lib
from bayes_course.exercises import draws
from bayes_course.exercises.kinds import Arguments, Function, Mistake, Number


def sixty_fourths(rng: np.random.Generator, size: int) -> np.ndarray:
    """A distribution with no zeros, whose sums are exact in whatever order they are added."""
    return (1 + rng.multinomial(64 - size, rng.dirichlet(np.full(size, 2.0)))) / 64


def sound_or_faulty(rng: np.random.Generator) -> Arguments:
    p = sixty_fourths(rng, draws.count(rng, 3, 6))
    fault = draws.count(rng, 0, 5)
    if fault == 0:
        p[0] += 0.125
    elif fault == 1:
        p /= 2
    elif fault == 2:
        p[1] += 2 * p[0]
        p[0] *= -1
    return (rng.permutation(p),)


def off_by_rounding(rng: np.random.Generator) -> Arguments:
    while True:
        p = draws.table(rng, 5)
        if p.sum() != 1 and sum(p) != 1:
            return (p,)


def over_by(rng: np.random.Generator, excess: float) -> Arguments:
    return (sixty_fourths(rng, 3) + np.array([excess, 0, 0]),)


def counts(rng: np.random.Generator) -> Arguments:
    weights = rng.integers(1, 60, draws.sizes(rng, draws.count(rng, 1, 3)))
    return (weights if rng.random() < 0.5 else weights / 100,)


def divide_by_changing_total(weights: np.ndarray) -> np.ndarray:
    for i in range(len(weights)):
        weights[i] = weights[i] / weights.sum()
    return weights


def table_and_confidence(rng: np.random.Generator) -> Arguments:
    """Totals are in thousandths, and the confidence lies halfway between two of those."""
    confidence = round(draws.number(rng, 0.3, 0.95) + 0.0005, 4)
    return draws.table(rng, draws.count(rng, 4, 12)), confidence


def exact_tie(rng: np.random.Generator) -> Arguments:
    p = sixty_fourths(rng, 5)
    return p, np.sort(p)[-draws.count(rng, 2, 3) :].sum()


probability_of_not = Function(
    name="probability_of_not",
    reference=lib.probability_of_not,
    examples=[(0.1,), (0.75,)],
    draw=lambda rng: (draws.number(rng),),
    mistakes=[
        Mistake(
            "returned the probability unchanged",
            "That is the probability that it does happen. How much is left over?",
            lambda p: p,
        ),
        Mistake(
            "subtracted the wrong way round",
            "The size is right, but a probability is never negative. Turn the subtraction round.",
            lambda p: p - 1,
        ),
        Mistake(
            "worked in percentages",
            "You treated `p` as a percentage. Here certainty is 1, not 100.",
            lambda p: 100 - p,
        ),
    ],
    hints=[
        "If rain has probability 0.1, what is the probability of no rain? How did you get it?",
        "The two probabilities add up to 1. Write one line that starts with `return`.",
    ],
    why="A thing either happens or does not, so the two probabilities share a total of 1.",
)

chance_bus_is_late = Number(
    name="chance_bus_is_late",
    answer=lib.probability_of_not(0.05 + 0.55 + 0.02),
    mistakes=[
        Mistake(
            "took late for the opposite of on time",
            "That is the chance that it is not on time, which includes early and cancelled.",
            0.45,
        ),
        Mistake(
            "gave the total of the other entries",
            "That is what the other three entries add up to. How much is left for the fourth?",
            0.62,
        ),
        Mistake(
            "left out a value",
            "One of the small entries is missing from your working. All four make up the total.",
            0.40,
        ),
    ],
    hints=[
        "What must the four entries add up to?",
        "Add the three that you can read, and see how far short of 1 they fall.",
    ],
    why="Exactly one of the four things happens, so the smudged entry is what the rest leave of 1.",
)

is_distribution = Function(
    name="is_distribution",
    reference=lib.is_distribution,
    examples=[
        ([0.5, 0.25, 0.25],),
        ([0.75, 0.5, -0.25],),
        ([0.5, 0.25],),
        ([0.5, 0.5, 0.25],),
    ],
    draw=sound_or_faulty,
    edges={
        "an entry of 0": lambda rng: (rng.permutation([0, *sixty_fourths(rng, 3)]),),
        "a total that misses 1 only by rounding": off_by_rounding,
        "a total of 0.999": lambda rng: (draws.table(rng, 4) - [0.001, 0, 0, 0],),
        "a total of 1.000000005": lambda rng: over_by(rng, 5e-9),
        "a total of 1.0000000004": lambda rng: over_by(rng, 4e-10),
        "a table that has rows and columns": lambda rng: (sixty_fourths(rng, 6).reshape(2, 3),),
        "a negative entry among rows and columns": lambda rng: (
            sixty_fourths(rng, 4).reshape(2, 2) + np.array([[0, 1], [-1, 0]]),
        ),
    },
    mistakes=[
        Mistake(
            "checked only the total",
            "The total is tested, but a negative entry gets through. Compare the entries with 0 "
            "first, in brackets, and only then use `.all()` or `.any()`.",
            lambda p: abs(p.sum() - 1) < 1e-9,
        ),
        Mistake(
            "checked only the signs",
            "You checked the entries one by one. There is also a rule about their total.",
            lambda p: (p >= 0).all(),
        ),
        Mistake(
            "accepted any total below 1",
            "A total that is too small gets through. Look at the size of the gap, with `abs`.",
            lambda p: (p >= 0).all() and p.sum() - 1 < 1e-9,
        ),
        Mistake(
            "accepted a table that keeps one rule of the two",
            "You accept a table that keeps either rule. It has to keep both.",
            lambda p: (p >= 0).all() or abs(p.sum() - 1) < 1e-9,
        ),
        Mistake(
            "compared the total with ==",
            "Rounding has left this total a hair away from 1. Ask whether it is close, not equal.",
            lambda p: (p >= 0).all() and p.sum() == 1,
        ),
        Mistake(
            "allowed the total too wide a margin",
            "Your margin is wider than `1e-9`, as that of `np.isclose` is. Compare the size of "
            "the gap with `1e-9` yourself.",
            lambda p: (p >= 0).all() and np.isclose(p.sum(), 1),
        ),
        Mistake(
            "allowed the total too narrow a margin",
            "This total is within `1e-9` of 1, so it counts as 1. Your margin is narrower.",
            lambda p: (p >= 0).all() and abs(p.sum() - 1) < 1e-12,
        ),
        Mistake(
            "refused a probability of 0",
            "A probability may be 0, like the meteor's. Only negative entries are ruled out.",
            lambda p: (p > 0).all() and abs(p.sum() - 1) < 1e-9,
        ),
    ],
    hints=[
        "There are two rules. Work out True or False for each, then join them with `and`.",
        "Compare `p` with 0 and use `.all()`. For the total, `abs(x - y) < 1e-9` tests closeness.",
    ],
    why="Each rule catches tables that the other lets through, so both are needed. The total is "
    "tested for closeness because decimals are stored with tiny errors.",
)

normalize = Function(
    name="normalize",
    reference=lib.normalize,
    examples=[([5, 3, 2],), ([0.1, 0.0, 0.3],), ([[1, 2, 3], [4, 6, 4]],)],
    draw=counts,
    mistakes=[
        Mistake(
            "divided by the largest weight",
            "You made the largest entry 1. It is the total that has to be 1.",
            lambda weights: weights / weights.max(),
        ),
        Mistake(
            "divided by the number of entries",
            "You divided by how many entries there are. Divide by how much they hold together.",
            lambda weights: weights / len(weights),
        ),
        Mistake(
            "normalised each column separately",
            "Each column sums to 1, but the whole table should. Python's own `sum` adds only "
            "down the columns; an array's `.sum()` adds everything.",
            lambda weights: weights / sum(weights),
        ),
        Mistake(
            "divided whole numbers in place",
            "`/=` tries to store fractions in an array of whole numbers. Make a new one with `/`.",
            lambda weights: np.divide(weights, weights.sum(), out=weights),
        ),
        Mistake(
            "stored fractions among whole numbers",
            "An array of whole numbers drops the fraction from anything that you store in it. "
            "Divide the whole array at once, which makes a new one.",
            lambda weights: (weights / weights.sum()).astype(weights.dtype),
        ),
        Mistake(
            "changed the total while dividing by it",
            "Each entry that you overwrite changes the total for the next. Leave `weights` as it "
            "is, and divide the whole array at once.",
            divide_by_changing_total,
        ),
    ],
    hints=[
        "In the fruit bowl, what did we divide each count by, and where did that number come from?",
        "Dividing an array by one number divides every entry. `.sum()` works on any shape.",
    ],
    why="Dividing every weight by the same number keeps their proportions, and dividing by their "
    "total makes them add up to 1.",
)

fewest_guesses = Function(
    name="fewest_guesses",
    reference=lib.fewest_guesses,
    examples=[
        ([0.1, 0.15, 0.5, 0.05, 0.2], 0.6),
        ([0.1, 0.15, 0.5, 0.05, 0.2], 0.8),
        ([0.3, 0.1, 0.6], 0.5),
        ([0.3, 0.2, 0.5], 0.9),
    ],
    draw=table_and_confidence,
    edges={
        "a total that equals the confidence exactly": exact_tie,
        "values that are equally likely": lambda rng: (
            np.full(8, 0.125),
            draws.count(rng, 2, 7) / 8 + 0.05,
        ),
    },
    mistakes=[
        Mistake(
            "took the values in the order given",
            "You took the values from left to right. Fewer will do if the likeliest go first.",
            lambda p, confidence: (np.cumsum(p) < confidence).sum() + 1,
        ),
        Mistake(
            "started with the least likely value",
            "You began with the least likely values. Sorting puts the smallest first, "
            "unless you reverse it.",
            lambda p, confidence: (np.cumsum(np.sort(p)) < confidence).sum() + 1,
        ),
        Mistake(
            "stopped one guess short",
            "You are one short. The guess that carries the total up to `confidence` counts too.",
            lambda p, confidence: (np.cumsum(np.sort(p)[::-1]) < confidence).sum(),
        ),
        Mistake(
            "went on after reaching the confidence",
            "A total equal to `confidence` is already enough, so no further guess is needed.",
            lambda p, confidence: (np.cumsum(np.sort(p)[::-1]) <= confidence).sum() + 1,
        ),
    ],
    hints=[
        "With one guess, which value would you name? Which would you add with a second?",
        "`sorted(p, reverse=True)` lists the probabilities from the largest down.",
        "Loop over them with a running total and a count. Return the count once the total "
        "is enough.",
    ],
    why="Every guess costs the same, so the likeliest value not yet named is always the best buy. "
    "Their probabilities add, because only one of the values can come up.",
)

EXERCISES = [probability_of_not, chance_bus_is_late, is_distribution, normalize, fewest_guesses]
