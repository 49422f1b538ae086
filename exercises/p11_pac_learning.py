"""Problems with drawn numbers for lesson 11."""

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="ripe_avocados",
        lesson="11",
        title="How many avocados?",
        story=(
            "A wholesaler wants to know the share of ripe avocados in a vast shipment to within "
            "{epsilon}, with probability at least {sure}. By Hoeffding's bound, what is the "
            "fewest that he must squeeze?"
        ),
        numbers={"epsilon": span(0.04, 0.15), "sure": [0.8, 0.85, 0.9, 0.95, 0.98, 0.99]},
        reference=lambda epsilon, sure: lib.pac_sample_size(epsilon, 1 - sure),
        working=[
            "He accepts a miss with probability δ = `delta = 1 - sure`.",
            "Solving 2 exp(−2nε²) ≤ δ gives n ≥ ln(2/δ) / (2ε²), which is "
            "`least = ln(2 / delta) / (2 * epsilon**2)`.",
            "Fewer would not do, so round up: `answer = ceil(least)`.",
        ],
        mistakes=[
            Mistake(
                "rounded down",
                "With that many the bound is still just above δ. Round up.",
                "floor(least)",
            ),
            Mistake(
                "swapped δ and 1 − δ",
                "δ is the probability of a miss, not of success.",
                "ceil(ln(2 / sure) / (2 * epsilon**2))",
            ),
            Mistake(
                "used the one-sided bound",
                "He can miss on either side, so the logarithm is of 2/δ.",
                "ceil(ln(1 / delta) / (2 * epsilon**2))",
            ),
        ],
        decimals=0,
        probability=False,
    ),
    Problem(
        name="fixed_budget",
        lesson="11",
        title="What the budget buys",
        story=(
            "A museum can afford to ask {n} visitors, picked independently at random, whether "
            "they found the dinosaur. It wants to quote a margin of error ε that holds with "
            "probability at least {sure}. What is the smallest ε that Hoeffding's bound allows?"
        ),
        numbers={"n": range(50, 801, 25), "sure": [0.8, 0.9, 0.95, 0.99]},
        reference=lambda n, sure: lib.pac_accuracy(n, 1 - sure),
        working=[
            "It accepts a miss with probability δ = `delta = 1 - sure`.",
            "Solving 2 exp(−2nε²) = δ gives ε² = `square = ln(2 / delta) / (2 * n)`.",
            "So ε = `answer = sqrt(square)`.",
        ],
        mistakes=[
            Mistake("forgot the square root", "That is ε². Take its square root.", "square"),
            Mistake(
                "swapped δ and 1 − δ",
                "δ is the probability of a miss, not of success.",
                "sqrt(ln(2 / sure) / (2 * n))",
            ),
            Mistake(
                "used the one-sided bound",
                "The estimate can miss on either side, so the logarithm is of 2/δ.",
                "sqrt(ln(1 / delta) / (2 * n))",
            ),
        ],
    ),
    Problem(
        name="quiz_casino_audit",
        lesson="11",
        title="The casino audit",
        story=(
            "An auditor must estimate the payout probability of each of {machines} slot machines. "
            "With probability at least {sure}, all of her estimates at once must be within "
            "{epsilon} of the truth. By the bounds that this course teaches, what is the fewest "
            "times that she must play each machine?"
        ),
        numbers={
            "machines": range(3, 41),
            "sure": [0.9, 0.95, 0.98, 0.99],
            "epsilon": span(0.03, 0.1),
        },
        reference=lambda machines, sure, epsilon: lib.pac_sample_size_for_many(
            epsilon, 1 - sure, machines
        ),
        working=[
            "By the union bound the machines share the allowed risk of a miss, so each gets "
            "`delta = (1 - sure) / machines`.",
            "For one machine, Hoeffding's bound needs n ≥ ln(2/δ) / (2ε²), which is "
            "`least = ln(2 / delta) / (2 * epsilon**2)`.",
            "Round up: `answer = ceil(least)`.",
        ],
        mistakes=[
            Mistake(
                "forgot the union bound",
                "That is enough for one machine alone. With many there are more chances to miss, "
                "so share δ among them.",
                "ceil(ln(2 / (1 - sure)) / (2 * epsilon**2))",
            ),
            Mistake(
                "rounded down",
                "With that many the bound is still just too high. Round up.",
                "floor(least)",
            ),
            Mistake(
                "used the one-sided bound",
                "Each estimate can miss on either side, so the logarithm is of 2/δ.",
                "ceil(ln(1 / delta) / (2 * epsilon**2))",
            ),
            Mistake(
                "gave the total for each",
                "That is the number of plays on all the machines together.",
                "machines * answer",
            ),
        ],
        decimals=0,
        probability=False,
        quiz=True,
    ),
    Judgement(
        name="change_of_plan",
        lesson="11",
        title="The client changes her mind",
        story=(
            "You have used Hoeffding's bound to plan a random sample of {people}. It will give "
            "one share to within {points} percentage points, with 95% confidence. Now {change}. "
            "How large a sample does the new plan need?"
        ),
        cases=[
            {
                "change": (
                    "the client learns that the population is four times as large as she had "
                    "thought"
                ),
                "fits": "same",
                "why": "The size of the population is not in the formula, so nothing changes.",
            },
            {
                "change": "the client wants the survey moved to a region with twice as many people",
                "fits": "same",
                "why": "The size of the population is not in the formula, so nothing changes.",
            },
            {
                "change": "the client wants to halve the risk of a miss, to 2.5%",
                "fits": "little",
                "why": "δ is inside the logarithm. ln 80 is only about 1.2 times ln 40.",
            },
            {
                "change": "the client wants only a fifth of the risk of a miss: 99% confidence",
                "fits": "little",
                "why": "δ is inside the logarithm. ln 200 is only about 1.4 times ln 40.",
            },
            {
                "change": (
                    "the client wants each person asked four questions, and 95% confidence that "
                    "all four shares are that close"
                ),
                "fits": "little",
                "why": (
                    "By the union bound each share gets δ/4, and that is inside the logarithm. ln "
                    "160 is only about 1.4 times ln 40."
                ),
            },
            {
                "change": "the client wants to be within {tighter} points",
                "fits": "twice",
                "why": "The tolerance falls to 0.7 of what it was, and 1/0.7² is about 2.",
            },
            {
                "change": "the client wants the tolerance cut by 30%",
                "fits": "twice",
                "why": "The tolerance falls to 0.7 of what it was, and 1/0.7² is about 2.",
            },
            {
                "change": "the client wants to be within {half} points",
                "fits": "four",
                "why": (
                    "The tolerance is halved, and it is squared: that takes four times the sample."
                ),
            },
            {
                "change": "the client wants the range that she reports to be half as wide",
                "fits": "four",
                "why": (
                    "The tolerance is halved, and it is squared: that takes four times the sample."
                ),
            },
        ],
        numbers={
            "people": ["a region's voters", "a region's drivers", "a region's dog owners"],
            "points": [4, 5, 6, 8, 10],
            "half": "points / 2",
            "tighter": "0.7 * points",
        },
        options={
            "same": Option(
                "Just the same size.",
                "The sample depends on the tolerance and on the risk allowed for each share, and "
                "one of those has changed.",
            ),
            "little": Option(
                "Larger, by less than half.",
                "A modest rise is the price of a smaller risk δ for each share, and that has not "
                "changed.",
            ),
            "twice": Option(
                "About twice as large.",
                "The sample grows with 1/ε² and with ln(2/δ). Neither comes out about twice as "
                "large here.",
            ),
            "four": Option(
                "About four times as large.",
                "That is the price of halving the tolerance, and it has not been halved.",
            ),
        },
        right="fits",
        working=[
            "The plan needs n ≥ ln(2/δ) / (2ε²). Which of ε and δ has changed, if either?",
            "{why}",
        ],
    ),
]
