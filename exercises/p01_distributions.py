"""Problems with drawn numbers for lesson 1."""

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="bird_feeder",
        lesson="01",
        title="The bird feeder",
        story=(
            "A camera at a bird feeder logs {tits} visits by blue tits, {robins} by robins, "
            "{finches} by finches and {squirrels} by a squirrel. You open the photograph of one "
            "visit at random. What is the probability that it shows a robin or a finch?"
        ),
        numbers={
            "tits": range(20, 61),
            "robins": range(5, 30),
            "finches": range(8, 40),
            "squirrels": range(4, 20),
        },
        reference=lambda tits, robins, finches, squirrels: lib.normalize(
            [tits, robins, finches, squirrels]
        )[1:3].sum(),
        working=[
            "Every visit has a photograph, the squirrel's too: "
            "`visits = tits + robins + finches + squirrels`.",
            "A photograph cannot show both birds, so their counts add: "
            "`wanted = robins + finches`.",
            "A probability is a share of the whole: `answer = wanted / visits`.",
        ],
        mistakes=[
            Mistake(
                "left an outcome out of the total",
                "The squirrel is in the photographs too. Divide by all the visits.",
                "wanted / (visits - squirrels)",
            ),
            Mistake(
                "gave odds for a probability",
                "You divided by the other visits. A probability divides by all of them.",
                "wanted / (visits - wanted)",
            ),
            Mistake(
                'multiplied for "or"',
                "You multiplied. For one outcome or another, add their probabilities.",
                "robins * finches / visits**2",
            ),
        ],
    ),
    Problem(
        name="smudged_forecast",
        lesson="01",
        title="The smudged forecast",
        story=(
            "Tomorrow will be exactly one of sunny, cloudy, rainy or snowy. Coffee has blotted "
            "out half of the forecast, but you can read P(sunny) = {sun} and P(cloudy) = {cloud}, "
            "and you recall that rain was {times} times as probable as snow. What is the "
            "probability of snow?"
        ),
        numbers={"sun": span(0.05, 0.4), "cloud": span(0.1, 0.4), "times": range(2, 7)},
        reference=lambda sun, cloud, times: (1 - sun - cloud) * lib.normalize([times, 1])[1],
        working=[
            "The four probabilities sum to 1, which leaves for rain and snow "
            "`left = 1 - sun - cloud`.",
            "Snow has one part of that and rain has {times}, so the parts number "
            "`parts = times + 1`.",
            "Snow's part is `answer = left / parts`.",
        ],
        mistakes=[
            Mistake(
                "miscounted the parts of a ratio",
                "Rain's parts and snow's one part share what is left, so there is one more part "
                "than you divided by.",
                "left / times",
            ),
            Mistake(
                "answered for the other outcome",
                "That is the probability of rain.",
                "left * times / parts",
            ),
            Mistake(
                "shared out all of the probability",
                "Sun and cloud have already taken some of the total of 1. Share out only the rest.",
                "1 / parts",
            ),
        ],
    ),
    Problem(
        name="raffle_drum",
        lesson="01",
        title="The raffle",
        story=(
            "At a village fair, {singles} people buy one raffle ticket each and {keen} people buy "
            "{each} tickets each. The vicar buys {vicar}, and nobody else takes part. One ticket "
            "is drawn from the drum. What is the probability that the vicar wins?"
        ),
        numbers={
            "singles": range(10, 41),
            "keen": range(3, 10),
            "each": range(3, 7),
            "vicar": range(7, 21),
        },
        reference=lambda singles, keen, each, vicar: lib.normalize(
            [vicar] + [1] * singles + [each] * keen
        )[0],
        working=[
            "Tickets are equally probable, and people are not. The drum holds "
            "`tickets = singles + keen * each + vicar`.",
            "The vicar's share of them is `answer = vicar / tickets`.",
        ],
        mistakes=[
            Mistake(
                "took unequal outcomes as equally probable",
                "You gave each person the same chance, but some hold more tickets than others.",
                "1 / (singles + keen + 1)",
            ),
            Mistake(
                "left an outcome out of the total",
                "The vicar's own tickets are in the drum too.",
                "vicar / (tickets - vicar)",
            ),
        ],
    ),
    Judgement(
        name="forecast_fault",
        lesson="01",
        title="Is the forecast fit to print?",
        story=(
            "{setting}. Any count from 0 to 15 could well happen.\n\n"
            "| count | {low} | {middle} | {high} |\n"
            "|:--|--:|--:|--:|\n"
            "| probability | {a} | {b} | {c} |\n\n"
            "What, if anything, keeps this table from being a distribution for the count?"
        ),
        cases=[
            {"fault": fault, "low": low, "middle": middle, "high": high, "why": why}
            for fault, low, middle, high, why in [
                (
                    "none",
                    "under {k}",
                    "{k} to {m}",
                    "over {m}",
                    "Every count has one column, and the total is 1.",
                ),
                (
                    "none",
                    "at most {k}",
                    "over {k}, under {m}",
                    "at least {m}",
                    "Every count has one column, and the total is 1.",
                ),
                (
                    "total",
                    "under {k}",
                    "{k} to {m}",
                    "over {m}",
                    "Every count has one column, but the total is not 1.",
                ),
                (
                    "total",
                    "at most {k}",
                    "over {k}, under {m}",
                    "at least {m}",
                    "Every count has one column, but the total is not 1.",
                ),
                (
                    "overlap",
                    "at most {k}",
                    "{k} to {m}",
                    "over {m}",
                    "A count of {k} is in two columns.",
                ),
                (
                    "overlap",
                    "under {k}",
                    "{k} to {m}",
                    "at least {m}",
                    "A count of {m} is in two columns.",
                ),
                (
                    "gap",
                    "under {k}",
                    "over {k}, under {m}",
                    "at least {m}",
                    "A count of {k} is in no column.",
                ),
                (
                    "gap",
                    "at most {k}",
                    "over {k}, under {m}",
                    "over {m}",
                    "A count of {m} is in no column.",
                ),
            ]
        ],
        numbers={
            "setting": [
                "A lifeboat station forecasts next month's call-outs",
                "A midwife forecasts next week's births on her ward",
                "A warden forecasts this week's seal pups on her beach",
            ],
            "k": range(3, 6),
            "m": range(8, 12),
            "a": span(0.15, 0.3, 0.05),
            "b": span(0.35, 0.5, 0.05),
            "slip": [-0.1, 0.1],
            "c": "1 - a - b + (slip if fault == 'total' else 0)",
        },
        options={
            "none": Option(
                "Nothing does: it is fit to print.",
                "Exactly one column must come true, and the entries must sum to 1. One of those "
                "fails here.",
            ),
            "total": Option("Its entries do not sum to 1.", "They do: {a} + {b} + {c} = 1."),
            "overlap": Option(
                "Two columns can both come true.",
                "Try the counts at the edges, {k} and {m}. Neither is in two columns.",
            ),
            "gap": Option(
                "A possible count has no column.",
                "Try the counts at the edges, {k} and {m}. Each has a column.",
            ),
        },
        right="fault",
        working=[
            "Add the entries: `total = a + b + c`.",
            "Exactly one column must come true. Look for the column of a count of {k}, and for "
            "that of {m}.",
            "{why}",
        ],
    ),
]
