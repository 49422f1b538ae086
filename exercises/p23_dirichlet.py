"""Problems with drawn numbers for lesson 23."""

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem

PROBLEMS = [
    Problem(
        name="rock_paper_scissors",
        lesson="23",
        title="Rock, paper, scissors",
        topic="prediction",
        story=(
            "Your prior for how often a friend plays rock, paper and scissors is Dirichlet({a}, "
            "{b}, {c}). She then plays rock {x} times, paper {y} times and scissors {z} times, "
            "independently. You are about to play paper, which loses only to scissors. What is "
            "the probability that you do not lose?"
        ),
        numbers={
            "a": range(2, 6),
            "b": range(1, 5),
            "c": range(1, 5),
            "x": range(3, 13),
            "y": range(2, 9),
            "z": range(2, 10),
        },
        reference=lambda a, b, c, x, y, z: lib.dirichlet_predictive([a, b, c], [x, y, z])[:2].sum(),
        working=[
            "Add each count to its α. Rock: `rock = a + x`. Paper: `paper = b + y`. Scissors: "
            "`scissors = c + z`.",
            "You are safe against rock and paper: "
            "`answer = (rock + paper) / (rock + paper + scissors)`.",
        ],
        mistakes=[
            Mistake(
                "gave the MLE",
                "That uses the counts alone. Add the prior's α to each.",
                "(x + y) / (x + y + z)",
            ),
            Mistake(
                "left out one way for it to happen",
                "That is the probability that you win. A draw is no loss either.",
                "rock / (rock + paper + scissors)",
            ),
            Mistake(
                "answered for the opposite event",
                "That is the probability that you lose.",
                "1 - answer",
            ),
        ],
    ),
    Problem(
        name="sticker_album",
        lesson="23",
        title="A sticker you do not have",
        topic="prediction",
        story=(
            "An album has {kinds} different stickers, which need not be equally common. Your "
            "prior for their shares is a Dirichlet with every α equal to {alpha}. You have bought "
            "{n} stickers, and they are of {seen} different kinds. What is the probability that "
            "the next is of a new kind?"
        ),
        numbers={
            "kinds": range(30, 61, 5),
            "alpha": [0.5, 2, 3],
            "n": range(20, 41),
            "seen": range(12, 27),
        },
        only_if="0.5 * n < seen < 0.8 * n",
        reference=lambda kinds, alpha, n, seen: lib.dirichlet_predictive(
            [alpha] * kinds, [n - seen + 1] + [1] * (seen - 1) + [0] * (kinds - seen)
        )[seen:].sum(),
        working=[
            "Real and imaginary stickers together number `total = n + kinds * alpha`.",
            "You lack `missing = kinds - seen` kinds, and each has only its α.",
            "Together they have probability `answer = missing * alpha / total`.",
        ],
        mistakes=[
            Mistake(
                "counted one unseen value",
                "That is the probability of one particular missing sticker. Any of them will do.",
                "alpha / total",
            ),
            Mistake(
                "left values out of the smoothing denominator",
                "Every kind adds its α to the total, whether you have seen it or not.",
                "missing * alpha / (n + seen * alpha)",
            ),
            Mistake(
                "did not update",
                "That is the prior's prediction. The kinds that you have seen are now thought "
                "more common.",
                "missing / kinds",
            ),
        ],
    ),
    Problem(
        name="quiz_vending_machine",
        lesson="23",
        title="The mystery vending machine",
        story=(
            "A vending machine gives one of {kinds} flavours at random, with unknown "
            "probabilities. Your prior for them is a Dirichlet with every α equal to {alpha}. In "
            "{n} cans you have had cherry {cherry} times and lime {lime} times, and you have "
            "never had mango. What is the probability that the next can is cherry or mango?"
        ),
        numbers={
            "kinds": range(5, 10),
            "alpha": [0.5, 1.5, 2, 3],
            "n": range(20, 41),
            "cherry": range(3, 14),
            "lime": range(2, 7),
        },
        reference=lambda kinds, alpha, n, cherry, lime: lib.dirichlet_predictive(
            [alpha] * kinds, [cherry, 0, lime, n - cherry - lime] + [0] * (kinds - 4)
        )[:2].sum(),
        working=[
            "Real and imaginary cans together number `total = n + kinds * alpha`.",
            "Cherry has its count and its α, and mango has its α alone: "
            "`wanted = (cherry + alpha) + (0 + alpha)`.",
            "Their share is `answer = wanted / total`.",
        ],
        mistakes=[
            Mistake(
                "gave the MLE",
                "That uses the counts alone, and calls mango impossible.",
                "cherry / n",
            ),
            Mistake(
                "gave an unseen value no probability",
                "That is cherry alone. Mango has never come up, but it still has its α.",
                "(cherry + alpha) / total",
            ),
            Mistake(
                "left values out of the smoothing denominator",
                "Every flavour adds its α to the total, not only the two that you ask about.",
                "wanted / (n + 2 * alpha)",
            ),
        ],
        quiz=True,
    ),
    Judgement(
        name="smoothing_review",
        lesson="23",
        title="Will the smoothing do?",
        topic="prediction",
        story=(
            "{setting} She wants predictions that follow her data, and that call nothing "
            "impossible which could happen. What is wrong with her plan, if anything?"
        ),
        cases=[
            {
                "fault": "none",
                "setting": (
                    "A nurse lists all eight blood types, gives each an α of 1, and has typed {n} "
                    "donors. One type has not yet turned up."
                ),
                "why": (
                    "The list is complete, and the prior is worth only 8 donors against {n}. The "
                    "plan will do."
                ),
            },
            {
                "fault": "none",
                "setting": (
                    "A librarian lists all {k} books that can be borrowed, gives each an α of "
                    "{tiny}, and has recorded {n} loans. Most books have had none."
                ),
                "why": (
                    "The list is complete, and the prior is worth only 10 loans against {n}. The "
                    "plan will do."
                ),
            },
            {
                "fault": "swamped",
                "setting": (
                    "A librarian lists all {k} books that can be borrowed, gives each an α of 1, "
                    "and has recorded {n} loans. A few favourites account for most."
                ),
                "why": (
                    "The prior is worth {k} loans, against {n} real ones. A flat prior over many "
                    "values is a strong prior."
                ),
            },
            {
                "fault": "swamped",
                "setting": (
                    "A nurse lists all eight blood types, gives each an α of {huge}, and has "
                    "typed {n} donors. Two types account for most."
                ),
                "why": (
                    "The prior is worth 8 × {huge} donors, against {n} real ones. It drags every "
                    "prediction towards an eighth."
                ),
            },
            {
                "fault": "zero",
                "setting": (
                    "A nurse lists all eight blood types, and predicts each by its share of the "
                    "{n} donors that she has typed. One type has not yet turned up."
                ),
                "why": (
                    "With no pseudocounts, the type that is listed but unseen gets probability 0."
                ),
            },
            {
                "fault": "zero",
                "setting": (
                    "A librarian lists all {k} books that can be borrowed, and predicts each by "
                    "its share of the {n} loans so far. Most books have had none."
                ),
                "why": (
                    "With no pseudocounts, every book that is listed but unseen gets probability 0."
                ),
            },
            {
                "fault": "list",
                "setting": (
                    "A birdwatcher lists the {few} species in her {n} sightings so far, and gives "
                    "each an α of 1. Rarer ones pass through now and then."
                ),
                "why": (
                    "Smoothing helps only the values on the list. A new species is not there, so "
                    "it gets probability 0."
                ),
            },
            {
                "fault": "list",
                "setting": (
                    "A hotelier lists the {few} countries that her {n} guests so far have come "
                    "from, and gives each an α of 0.5. She takes bookings from anywhere."
                ),
                "why": (
                    "Smoothing helps only the values on the list. A new country is not there, so "
                    "it gets probability 0."
                ),
            },
        ],
        numbers={
            "n": range(150, 301, 10),
            "k": [1000, 2000, 5000],
            "tiny": "10 / k",
            "huge": [200, 500],
            "few": range(9, 16),
        },
        options={
            "none": Option(
                "Nothing: it will do what she wants.",
                "Check that all that could happen is listed, that each has some pseudocount, and "
                "that these total far less than {n}. One of those fails.",
            ),
            "swamped": Option(
                "Her prior outweighs all of her data.",
                "Add up her pseudocounts, if she has any. They come to far less than her {n} "
                "observations.",
            ),
            "zero": Option(
                "A value on her list gets probability 0.",
                "Every value on her list has an α above 0, and so gets some probability, seen or "
                "not.",
            ),
            "list": Option(
                "A possible value is not on her list.",
                "Her list holds every value that could occur, whether she has seen it or not.",
            ),
        },
        right="fault",
        working=[
            "Each listed value is predicted by its count plus its α, over the total of them all.",
            "So look at the list, at each α, and at the total of the α against the {n} "
            "observations.",
            "{why}",
        ],
    ),
]
