"""Problems with drawn numbers for lesson 21."""

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem

PROBLEMS = [
    Problem(
        name="unbeaten_robot",
        lesson="21",
        title="The robot that never fell",
        topic="prediction",
        story=(
            "A walking robot has crossed a room {h} times, and has never fallen. You began with a "
            "uniform prior for its probability of falling. What is the probability that it falls "
            "at least once in the next {k} crossings?"
        ),
        numbers={"h": range(4, 25), "k": range(2, 9)},
        reference=lambda h, k: 1 - lib.streak_probability(h + 1, 1, k),
        working=[
            "By the rule of succession, the next crossing succeeds with probability "
            "`first = (h + 1) / (h + 2)`.",
            "Each success adds 1 to the top and the bottom for the next. In the product of {k} "
            "such fractions all else cancels, leaving `safe = (h + 1) / (h + k + 1)`.",
            "At least one fall: `answer = 1 - safe`.",
        ],
        mistakes=[
            Mistake(
                "assumed independence with θ unknown",
                "You used the same probability for every crossing. Each success makes the next "
                "more probable.",
                "1 - first**k",
            ),
            Mistake(
                "gave the MLE",
                "Maximum likelihood calls a fall impossible because none has been seen. The "
                "posterior does not.",
                "0",
            ),
            Mistake(
                "predicted one step only",
                "That is the probability of a fall on the very next crossing.",
                "1 - first",
            ),
            Mistake(
                "answered for the opposite event", "That is the probability of no fall.", "safe"
            ),
        ],
    ),
    Problem(
        name="two_sellers",
        lesson="21",
        title="The seller's next parcel",
        story=(
            "An online seller has {h} good ratings and {t} bad ones. With a uniform prior for the "
            "probability of a good rating, what is the probability that the next rating is bad?"
        ),
        numbers={"h": range(5, 31), "t": range(2, 7)},
        reference=lambda h, t: 1 - lib.laplace_estimate(h, t),
        working=[
            "The rule of succession adds one imaginary rating of each kind, which makes "
            "`total = h + t + 2` in all.",
            "The bad ones' share is `answer = (t + 1) / total`.",
        ],
        mistakes=[
            Mistake(
                "gave the MLE",
                "That is the share seen so far. The uniform prior adds one rating of each kind.",
                "t / (h + t)",
            ),
            Mistake(
                "left a value out of the smoothing denominator",
                "One is added for each of the two kinds, so the total grows by 2.",
                "(t + 1) / (total - 1)",
            ),
            Mistake(
                "answered for the opposite event",
                "That is the probability of a good rating.",
                "1 - answer",
            ),
        ],
    ),
    Problem(
        name="quiz_penguin_chicks",
        lesson="21",
        title="The next two nests",
        story=(
            "Your prior for the probability θ that a penguin nest in a colony raises a chick is "
            "Beta({alpha}, {beta}). Of the nests watched so far, {h} did and {t} did not. What is "
            "the probability that both of the next two nests raise a chick?"
        ),
        numbers={"alpha": range(2, 6), "beta": range(2, 6), "h": range(2, 16), "t": range(2, 10)},
        reference=lambda alpha, beta, h, t: lib.streak_probability(alpha + h, beta + t, 2),
        working=[
            "The posterior has α′ = `a = alpha + h` and β′ = `b = beta + t`.",
            "The first nest succeeds with probability `first = a / (a + b)`.",
            "That success would be data too, so the second then succeeds with probability "
            "`second = (a + 1) / (a + b + 1)`.",
            "Both: `answer = first * second`.",
        ],
        mistakes=[
            Mistake(
                "assumed independence with θ unknown",
                "You squared the prediction for one nest. A first success makes a second more "
                "probable.",
                "first**2",
            ),
            Mistake(
                "gave the MLE",
                "You squared the share seen so far, which leaves out the prior and your doubt "
                "about θ.",
                "(h / (h + t))**2",
            ),
            Mistake("predicted one step only", "That is the probability for one nest.", "first"),
        ],
        decimals=4,
        quiz=True,
    ),
    Judgement(
        name="insurers_forecast",
        lesson="21",
        title="Check the insurer's forecast",
        topic="prediction",
        story=(
            "An insurer began with a uniform prior for the probability that a delivery drone "
            "lands safely. The drone has since made {h} flights, all safe. The insurer writes: "
            '"{claim}" What do you make of her forecast?'
        ),
        cases=[
            {
                "fault": "none",
                "claim": (
                    "Tomorrow's flight is like the others. It is safe with probability {a}/{b}."
                ),
                "why": (
                    "That is the rule of succession, for a flight like those seen. The forecast "
                    "is right."
                ),
            },
            {
                "fault": "none",
                "claim": (
                    "The next two flights are like the others. Both are safe with probability "
                    "{a}/{b} × {b}/{c}."
                ),
                "why": (
                    "She updates on the first flight before predicting the second. The forecast "
                    "is right."
                ),
            },
            {
                "fault": "none",
                "claim": (
                    "Tomorrow's flight is like the others. It ends in a crash with probability "
                    "1/{b}."
                ),
                "why": (
                    "That is the rule of succession, for a flight like those seen. The forecast "
                    "is right."
                ),
            },
            {
                "fault": "peak",
                "claim": (
                    "Tomorrow's flight is like the others. It is safe with probability {h}/{h}."
                ),
                "why": (
                    "That is the posterior's peak, which calls a crash impossible. The prediction "
                    "is its mean, {a}/{b}."
                ),
            },
            {
                "fault": "peak",
                "claim": (
                    "The next {k} flights are like the others. The likeliest rate of crashes is "
                    "0, so we need set nothing aside."
                ),
                "why": (
                    "That is the posterior's peak, which calls a crash impossible. Even one "
                    "flight crashes with probability 1/{b}."
                ),
            },
            {
                "fault": "power",
                "claim": (
                    "The next two flights are like the others. Both are safe with probability "
                    "{a}/{b} × {a}/{b}."
                ),
                "why": (
                    "A safe first flight would be data too, and would raise the second factor to "
                    "{b}/{c}. She has treated the flights as independent, with θ unknown."
                ),
            },
            {
                "fault": "power",
                "claim": (
                    "The next {k} flights are like the others. All are safe with probability "
                    "({a}/{b})^{k}."
                ),
                "why": (
                    "Each safe flight would make the next more probable. She has treated the "
                    "flights as independent, with θ unknown."
                ),
            },
            {
                "fault": "changed",
                "claim": (
                    "Those were all on calm days, and tomorrow's is in a gale. It is safe with "
                    "probability {a}/{b}."
                ),
                "why": (
                    "The rule of succession needs one θ for past and future. Calm days say little "
                    "about a gale."
                ),
            },
            {
                "fault": "changed",
                "claim": (
                    "Those were all unloaded, and tomorrow's carries a full load. It ends in a "
                    "crash with probability 1/{b}."
                ),
                "why": (
                    "The rule of succession needs one θ for past and future. Empty flights say "
                    "little about a loaded one."
                ),
            },
        ],
        numbers={"h": range(6, 25), "a": "h + 1", "b": "h + 2", "c": "h + 3", "k": range(4, 9)},
        options={
            "none": Option(
                "It is what her prior and data imply.",
                "A sound forecast is for flights like those seen, averages over the posterior, "
                "and updates after each flight. Hers fails one of those.",
            ),
            "peak": Option(
                "It treats the likeliest θ as certain.",
                "The likeliest θ is 1, which would call a crash impossible. She leaves room for "
                "one.",
            ),
            "power": Option(
                "It forgets that each flight is news of the next.",
                "That slip is to use the prediction for one flight, {a}/{b}, again and again. She "
                "does not.",
            ),
            "changed": Option(
                "It carries θ over to a different kind of flight.",
                "The flights that she predicts are like those that she has seen.",
            ),
        },
        right="fault",
        working=[
            "Ask first whether the future flights share a θ with the past ones.",
            "If so, the posterior is Beta({a}, 1). One flight is predicted by its mean, and "
            "several by updating after each.",
            "{why}",
        ],
    ),
]
