"""Problems with drawn numbers for lesson 7."""

import numpy as np

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="stock_the_pond",
        lesson="07",
        title="Stocking the pond",
        story=(
            "A pond holds {gold} goldfish and {carp} carp, and a net is equally likely to catch "
            "any fish. The owner wants the probability of catching a goldfish to be at least "
            "{target}. What is the fewest goldfish that she must add?"
        ),
        numbers={"gold": range(3, 15), "carp": range(11, 40), "target": [0.6, 0.7, 0.75, 0.8]},
        only_if="answer > 1 and abs(needed - round(needed)) > 0.01",
        reference=lambda gold, carp, target: np.argmax(
            lib.urn_probability(gold + np.arange(999), carp) >= target
        ),
        working=[
            "The carp stay as they are, and may be at most `rest = 1 - target` of the fish.",
            "So the goldfish must number at least `needed = carp * target / rest`.",
            "Round up, and take off those already there: `answer = ceil(needed) - gold`.",
        ],
        mistakes=[
            Mistake(
                "kept the total fixed",
                "Each goldfish that she adds makes the total grow too.",
                "ceil(target * (gold + carp)) - gold",
            ),
            Mistake(
                "rounded down",
                "With that many the probability is still just short. Round up.",
                "floor(needed) - gold",
            ),
            Mistake(
                "forgot what was there",
                "That is how many goldfish the pond needs in all. It has some already.",
                "ceil(needed)",
            ),
        ],
        decimals=0,
        probability=False,
    ),
    Problem(
        name="two_jars",
        lesson="07",
        title="Two sweet jars",
        story=(
            "A child rolls a fair six-sided die. On {cut} or less she takes a sweet at random "
            "from the blue jar, which holds {a} toffees and {b} mints. Otherwise she takes one "
            "from the green jar, which holds {c} toffees and {d} mints. What is the probability "
            "that she gets a toffee?"
        ),
        numbers={
            "cut": [2, 4, 5],
            "a": range(2, 12),
            "b": range(2, 12),
            "c": range(3, 20),
            "d": range(3, 20),
        },
        reference=lambda cut, a, b, c, d: lib.average_prediction(
            lib.urn_probability([a, c], [b, d]), [cut / 6, 1 - cut / 6]
        ),
        working=[
            "Follow the mechanism. She goes to the blue jar with probability `blue = cut / 6`.",
            "A toffee then has probability `first = a / (a + b)`, and from the green jar "
            "`second = c / (c + d)`.",
            "Add the two routes: `answer = blue * first + (1 - blue) * second`.",
        ],
        mistakes=[
            Mistake(
                "pooled the buckets",
                "You tipped both jars into one. The die picks the jar, however many sweets it "
                "holds.",
                "(a + c) / (a + b + c + d)",
            ),
            Mistake(
                "took unequal outcomes as equally probable",
                "You gave the two jars the same chance, and the die does not.",
                "(first + second) / 2",
            ),
            Mistake(
                "swapped the weights",
                "You gave each jar the other's chance of being picked.",
                "(1 - blue) * first + blue * second",
            ),
        ],
    ),
    Problem(
        name="quiz_claw_machine",
        lesson="07",
        title="The claw machine",
        story=(
            "A claw machine holds {bears} bears, {ducks} ducks and {squids} squids. The claw "
            "closes on one toy, each as probable as any other. A bear then slips back into the "
            "heap with probability {slip}, and any other toy with probability {other}. A toy that "
            "does not slip is won. What is the probability that one go wins a toy?"
        ),
        numbers={
            "bears": range(5, 30),
            "ducks": range(4, 20),
            "squids": range(3, 15),
            "slip": span(0.6, 0.9, 0.05),
            "other": span(0.2, 0.55, 0.05),
        },
        reference=lambda bears, ducks, squids, slip, other: lib.average_prediction(
            [1 - slip, 1 - other, 1 - other], lib.normalize([bears, ducks, squids])
        ),
        working=[
            "The claw closes on a bear with probability `bear = bears / (bears + ducks + squids)`.",
            "It wins by holding on to a bear, or by holding on to something else: "
            "`answer = bear * (1 - slip) + (1 - bear) * (1 - other)`.",
        ],
        mistakes=[
            Mistake(
                "answered for the opposite event",
                "That is the probability that the toy slips back into the heap.",
                "1 - answer",
            ),
            Mistake(
                "took unequal outcomes as equally probable",
                "You averaged the two chances of holding on. Weight them by how many toys they "
                "apply to.",
                "1 - (slip + other) / 2",
            ),
            Mistake(
                "left out one way for it to happen",
                "That is the probability of winning a bear. Any toy counts.",
                "bear * (1 - slip)",
            ),
        ],
        quiz=True,
    ),
    Judgement(
        name="which_mechanism",
        lesson="07",
        title="Which likelihood fits the story?",
        topic="likelihood",
        story=(
            "{setting} To write the likelihood, you need the probability that one record says "
            '"yes". What is it, for a given θ?'
        ),
        cases=[
            {
                "setting": (
                    "A share θ of drivers speed. Each one asked spins a spinner in private. With "
                    'probability {q} it orders a "yes", and otherwise the truth.'
                ),
                "fits": "added",
                "if_yes": "1",
                "if_no": "{q}",
            },
            {
                "setting": (
                    "A share θ of bags hold a laptop. A scanner never misses one, but it also "
                    'records "yes" for {q:%} of the other bags.'
                ),
                "fits": "added",
                "if_yes": "1",
                "if_no": "{q}",
            },
            {
                "setting": (
                    'A share θ of ponds have newts. A visit records "yes" only if one is seen, '
                    "and in {q:%} of the ponds that have them they all stay hidden."
                ),
                "fits": "lost",
                "if_yes": "{r}",
                "if_no": "0",
            },
            {
                "setting": (
                    "A share θ of pupils smoke. When asked, {q:%} of the smokers deny it. "
                    "Everyone else tells the truth."
                ),
                "fits": "lost",
                "if_yes": "{r}",
                "if_no": "0",
            },
            {
                "setting": (
                    'A share θ of voters answer "yes" to a telephone poll. The line is so bad '
                    "that each answer, of either kind, is taken down wrongly with probability {q}."
                ),
                "fits": "flipped",
                "if_yes": "{r}",
                "if_no": "{q}",
            },
            {
                "setting": (
                    "A share θ of staff have faked a sick day. Each one asked spins a spinner in "
                    "private. With probability {q} it orders a lie, and otherwise the truth."
                ),
                "fits": "flipped",
                "if_yes": "{r}",
                "if_no": "{q}",
            },
            {
                "setting": (
                    'A share θ of diners would answer "yes" to coming again. A clumsy waiter '
                    "loses {q:%} of their cards at random, and only those that are left are "
                    "recorded."
                ),
                "fits": "plain",
                "if_yes": "1",
                "if_no": "0",
            },
            {
                "setting": (
                    "A share θ of the sheep in a flock are lame. A vet has time for only {q:%} of "
                    'the flock, picked at random. For each of those she records "yes" if it is '
                    "lame, and she never errs."
                ),
                "fits": "plain",
                "if_yes": "1",
                "if_no": "0",
            },
        ],
        numbers={"q": span(0.1, 0.3, 0.05), "r": "1 - q"},
        options={
            "plain": Option("θ", "That would fit if every record were true. Here some are not."),
            "lost": Option(
                "{r} θ",
                'That would fit if some true cases were recorded as "no", and that were the only '
                "kind of error. Follow a true yes and a true no through the story: which can be "
                "recorded wrongly?",
            ),
            "added": Option(
                "θ + {q} (1 − θ)",
                'That would fit if some of the others were recorded as "yes", and that were the '
                "only kind of error. Follow a true yes and a true no through the story: which can "
                "be recorded wrongly?",
            ),
            "flipped": Option(
                "{r} θ + {q} (1 − θ)",
                "That would fit if records could be wrong in both directions. Here they cannot.",
            ),
        },
        right="fits",
        working=[
            "Run the mechanism forwards. The truth behind a record is yes with probability θ, and "
            "no with probability 1 − θ.",
            'A true yes is recorded as "yes" with probability {if_yes}, and a true no with '
            "probability {if_no}.",
            "Add the two routes: {if_yes} × θ + {if_no} × (1 − θ).",
        ],
    ),
]
