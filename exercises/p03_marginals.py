"""Problems with drawn numbers for lesson 3."""

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="night_bus",
        lesson="03",
        title="The night bus",
        story=(
            "This is the joint distribution of where a passenger on the night bus sits, and what "
            "they do.\n\n"
            "| | asleep | eating chips | singing |\n"
            "|:--|--:|--:|--:|\n"
            "| upstairs | {a} | {b} | {c} |\n"
            "| downstairs | {d} | {e} | {f} |\n\n"
            "What is the probability that a passenger is awake?"
        ),
        numbers={
            "a": span(0.05, 0.2),
            "b": span(0.08, 0.2),
            "c": span(0.05, 0.2),
            "e": span(0.03, 0.15),
            "f": span(0.02, 0.1),
            "d": "1 - a - b - c - e - f",
        },
        reference=lambda a, b, c, e, f, d: lib.marginal([[a, b, c], [d, e, f]], 1)[1:].sum(),
        working=[
            "The deck does not matter, so sum it out. P(eating chips) is `chips = b + e`, and "
            "P(singing) is `singing = c + f`.",
            "Awake means one or the other: `answer = chips + singing`.",
        ],
        mistakes=[
            Mistake(
                "used one row only", "That covers only the upper deck. Add both rows.", "b + c"
            ),
            Mistake(
                "averaged in place of summing",
                "You averaged the two decks. The cells are already shares of all passengers, so "
                "they add.",
                "answer / 2",
            ),
            Mistake(
                "answered for the opposite event",
                "That is the probability that a passenger is asleep.",
                "a + d",
            ),
        ],
    ),
    Problem(
        name="tea_and_biscuits",
        lesson="03",
        title="What the totals force",
        story=(
            "In an office, {tea:%} of the staff drink tea and {biscuits:%} take a biscuit. You "
            "know nothing of how the two habits go together. What is the smallest share of the "
            "staff that could be doing both?"
        ),
        numbers={"tea": span(0.55, 0.9), "biscuits": span(0.5, 0.85)},
        reference=lambda tea, biscuits: lib.overlap_bounds(tea, biscuits)[0],
        working=[
            "To keep the overlap small, hand biscuits first to those who drink no tea. They are "
            "`no_tea = 1 - tea` of the staff.",
            "The biscuits left over must go to tea drinkers: `answer = biscuits - no_tea`.",
        ],
        mistakes=[
            Mistake(
                "assumed independence",
                "The product is the overlap if the habits are unrelated. The marginals allow less.",
                "tea * biscuits",
            ),
            Mistake(
                "gave the other bound",
                "That is the largest possible overlap.",
                "min(tea, biscuits)",
            ),
            Mistake(
                "thought that any two events can be kept apart",
                "The two shares add up to more than everyone, so some people must be in both.",
                "0",
            ),
        ],
    ),
    Problem(
        name="quiz_shelter",
        lesson="03",
        title="The animal shelter",
        story=(
            "An animal shelter sorts last year's arrivals by species, by age, and by whether they "
            "found a home.\n\n"
            "| | young, homed | young, not homed | old, homed | old, not homed |\n"
            "|:--|--:|--:|--:|--:|\n"
            "| cats | {a} | {b} | {c} | {d} |\n"
            "| dogs | {e} | {f} | {g} | {h} |\n\n"
            "One animal's file is picked at random. What is the probability that the animal found "
            "a home?"
        ),
        numbers={
            "a": range(20, 90),
            "b": range(3, 40),
            "c": range(5, 50),
            "d": range(5, 60),
            "e": range(20, 90),
            "f": range(3, 40),
            "g": range(5, 50),
            "h": range(5, 60),
        },
        reference=lambda a, b, c, d, e, f, g, h: lib.marginal(
            lib.normalize([[[a, b], [c, d]], [[e, f], [g, h]]]), 2
        )[0],
        working=[
            "Sum out species and age. Homed: `homed = a + c + e + g`. Not homed: "
            "`rest = b + d + f + h`.",
            "The marginal probability is `answer = homed / (homed + rest)`.",
        ],
        mistakes=[
            Mistake(
                "summed out only one variable",
                "That counts only the young animals that found a home. Sum over age as well as "
                "species.",
                "(a + e) / (homed + rest)",
            ),
            Mistake(
                "kept the wrong variable",
                "That is the probability that the animal is young.",
                "(a + b + e + f) / (homed + rest)",
            ),
            Mistake(
                "gave odds for a probability",
                "You divided by the animals that found no home. Divide by all of them.",
                "homed / rest",
            ),
        ],
        quiz=True,
    ),
    Judgement(
        name="headline_from_totals",
        lesson="03",
        title="Can the headline be trusted?",
        story=(
            "A survey of {people} published only two totals: {a:%} {first}, and {b:%} {second}. A "
            "headline says that {side} {x:%} do both. What do the totals say about the headline?"
        ),
        cases=[
            {"people": "students", "first": "have a job", "second": "live away from home"},
            {"people": "gardeners", "first": "grow tomatoes", "second": "make compost"},
            {"people": "commuters", "first": "skip breakfast", "second": "wear headphones"},
        ],
        numbers={
            "a": span(0.6, 0.8),
            "b": span(0.55, 0.75),
            "side": ["at least", "at most"],
            "x": span(0.1, 0.85, 0.05),
            "within": "a + b - 1 < x < min(a, b)",
            "fits": (
                "'unsettled' if within else 'true' if (x < min(a, b)) == (side == 'at least') "
                "else 'false'"
            ),
        },
        only_if="abs(x - least) > 0.025 and abs(x - most) > 0.025",
        options={
            "true": Option(
                "It must be true.",
                "There is a table with these totals in which the headline is false. Try the least "
                "overlap that they allow, and the most.",
            ),
            "false": Option(
                "It must be false.",
                "There is a table with these totals in which the headline is true. Try the least "
                "overlap that they allow, and the most.",
            ),
            "unsettled": Option(
                "It could be either.",
                "The totals do not fix the overlap, but they set limits, and {x:%} is outside "
                "them.",
            ),
        },
        right="fits",
        working=[
            "Marginals do not fix the share who do both, but they set limits.",
            "It is no more than the smaller total, `most = min(a, b)`, and no less than "
            "`least = a + b - 1`.",
            'Any share between those is possible, and no other. So "{side} {x:%}" is {fits}.',
        ],
    ),
]
