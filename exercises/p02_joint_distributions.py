"""Problems with drawn numbers for lesson 2."""

import numpy as np

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="late_or_wet",
        lesson="02",
        title="Late or wet",
        story=(
            "A cyclist's diary gives this joint distribution for her ride to work.\n\n"
            "| | dry | wet |\n"
            "|:--|--:|--:|\n"
            "| on time | {a} | {b} |\n"
            "| late | {c} | {d} |\n\n"
            "What is the probability that she arrives late, or wet, or both?"
        ),
        numbers={
            "b": span(0.08, 0.25),
            "c": span(0.05, 0.2),
            "d": span(0.04, 0.2),
            "a": "1 - b - c - d",
        },
        reference=lambda b, c, d, a: lib.event_probability(
            [[a, b], [c, d]], np.array([[False, True], [True, True]])
        ),
        working=[
            'An event is a set of cells. This one holds every cell but "on time and dry".',
            "Add each of them once: `answer = b + c + d`.",
        ],
        mistakes=[
            Mistake(
                "counted the overlap twice",
                "You added P(late) and P(wet), and the cell in which she is both went in twice.",
                "b + c + 2 * d",
            ),
            Mistake(
                "left out the overlap",
                "The days on which she is both late and wet count too.",
                "b + c",
            ),
            Mistake(
                'took "or" for "and"', "That is the probability that she is both late and wet.", "d"
            ),
        ],
    ),
    Problem(
        name="pizza_table",
        lesson="02",
        title="Every possible pizza",
        story=(
            "A pizzeria wants the joint distribution of its orders. An order has one of {sizes} "
            "sizes, one of {crusts} crusts, and a yes or a no for each of {toppings} toppings. "
            "How many of the table's probabilities can be chosen freely, given that they must sum "
            "to 1?"
        ),
        numbers={"sizes": range(2, 6), "crusts": range(2, 7), "toppings": range(3, 10)},
        reference=lambda sizes, crusts, toppings: (
            lib.table_size([sizes, crusts] + [2] * toppings) - 1
        ),
        working=[
            "Each topping is a variable with two values, so the toppings combine in "
            "`ways = 2**toppings` ways.",
            "The table has a cell for every combination: `cells = sizes * crusts * ways`.",
            "The last cell is whatever the others leave: `answer = cells - 1`.",
        ],
        mistakes=[
            Mistake(
                "forgot that the table sums to 1",
                "That is the number of cells. One of them is fixed by the rest.",
                "cells",
            ),
            Mistake(
                "took several variables for one",
                "An order may have any set of toppings, so each topping doubles the table.",
                "sizes * crusts * toppings - 1",
            ),
            Mistake(
                "added the domain sizes",
                "You added the numbers of values. Every value of one variable goes with every "
                "value of the next, so multiply.",
                "sizes + crusts + 2 * toppings - 1",
            ),
        ],
        decimals=0,
        probability=False,
    ),
    Problem(
        name="odd_dice",
        lesson="02",
        title="The goblin's spinner",
        story=(
            "In a board game you spin a fair spinner numbered 1 to {yours}, and the goblin spins "
            "one numbered 1 to {goblin}. You win only if your number is higher than the goblin's. "
            "What is the probability that you win?"
        ),
        numbers={"yours": range(6, 21), "goblin": range(3, 13)},
        only_if="yours > goblin",
        reference=lambda yours, goblin: np.mean(
            np.arange(1, yours + 1)[:, None] > np.arange(1, goblin + 1)
        ),
        working=[
            "The joint table has `cells = yours * goblin` equally probable cells.",
            "When the goblin spins g, you fail with g of your numbers. Summing g from 1 to "
            "{goblin} gives `failing = goblin * (goblin + 1) / 2` cells.",
            "You win in the rest: `answer = (cells - failing) / cells`.",
        ],
        mistakes=[
            Mistake(
                "counted the ties in",
                "A tie is no win: your number must be higher.",
                "(cells - failing + goblin) / cells",
            ),
            Mistake(
                "answered for the opposite event",
                "That is the probability that you do not win.",
                "failing / cells",
            ),
        ],
    ),
    Judgement(
        name="pub_argument",
        lesson="02",
        title="Settle the argument",
        story='A friend says: "{claim}" What do you make of the reasoning?',
        cases=[
            {
                "fault": "none",
                "claim": (
                    "In our club {a:%} were born in spring and {b:%} in winter. So {total:%} were "
                    "born in spring or winter."
                ),
                "why": (
                    "Nobody is born in two seasons. The events are mutually exclusive, so they "
                    "add, and the reasoning is sound."
                ),
            },
            {
                "fault": "none",
                "claim": (
                    "Two fair dice, each numbered 1 to {sides}, can fall in {cells} ways, and "
                    "{sides} of those are doubles. So a double comes up one time in {sides}."
                ),
                "why": (
                    "With a variable for each die, the {cells} cells are equally likely. The "
                    "reasoning is sound."
                ),
            },
            {
                "fault": "overlap",
                "claim": (
                    "In our street {a:%} of homes have a cat and {b:%} have a dog, and a few have "
                    "both. So {total:%} have a cat or a dog."
                ),
                "why": "The homes with both went in twice. The addition rule takes them off once.",
            },
            {
                "fault": "overlap",
                "claim": (
                    "I roll two fair dice, each numbered 1 to {sides}. Each shows a 1 with "
                    "probability 1/{sides}. So the chance that at least one shows a 1 is "
                    "2/{sides}."
                ),
                "why": (
                    "The cell in which both dice show 1 went in twice. The addition rule takes it "
                    "off once."
                ),
            },
            {
                "fault": "unequal",
                "claim": (
                    "Two fair dice, each numbered 1 to {sides}, can give {totals} different "
                    "totals. So a total of 2 comes up one time in {totals}."
                ),
                "why": (
                    "A total of 2 fills one of the {cells} equally likely cells, and the middle "
                    "totals fill many. Totals are not equally likely."
                ),
            },
            {
                "fault": "unequal",
                "claim": (
                    "When I toss {coins} fair coins, the number of heads can take {counts} "
                    "values. So I get no heads one time in {counts}."
                ),
                "why": (
                    "No heads is one sequence of tosses, and one head is {coins} sequences. The "
                    "numbers of heads are not equally likely."
                ),
            },
            {
                "fault": "cell",
                "claim": (
                    "The likeliest score in tonight's match is 1-1. So it follows that a draw is "
                    "the likeliest result."
                ),
                "why": (
                    "A win is a set of many scores, which together may outweigh the draws. The "
                    "likeliest cell need not lie in the likeliest event."
                ),
            },
            {
                "fault": "cell",
                "claim": (
                    "Of the {cells} items on the menu, the best seller is a tea. So it follows "
                    "that the café sells more teas than coffees."
                ),
                "why": (
                    "Many kinds of coffee may together outsell the teas. The likeliest cell need "
                    "not lie in the likeliest event."
                ),
            },
        ],
        numbers={
            "a": span(0.2, 0.3),
            "b": span(0.18, 0.28),
            "total": "a + b",
            "sides": [4, 6, 8],
            "cells": "sides**2",
            "totals": "2 * sides - 1",
            "coins": range(3, 6),
            "counts": "coins + 1",
        },
        options={
            "none": Option(
                "It is sound, and the conclusion follows.",
                "An event's probability is the total of all its outcomes, each counted once and "
                "at its own probability. Your friend has not found that total.",
            ),
            "overlap": Option(
                "It counts some of the outcomes twice.",
                "That happens when two events that share a cell are added, and no such events are "
                "added here.",
            ),
            "unequal": Option(
                "It takes unequal outcomes as equally likely.",
                "Nothing here is given an equal share that does not have one.",
            ),
            "cell": Option(
                "It judges an event by its likeliest outcome.",
                "Your friend does not single out the likeliest outcome at all.",
            ),
        },
        right="fault",
        working=[
            "Picture the table. What are its cells, and are they equally likely?",
            "An event is a set of cells, and each of them counts once.",
            "{why}",
        ],
    ),
]
