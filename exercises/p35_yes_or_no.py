"""Problems with drawn numbers for lesson 35."""

import math

import scipy

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

TRUE_OF_THE_CLIMBS = {
    "calm": "In a wind of 30 km/h, about {chance:%} of the parties turn back.",
    "slope": "Each further 10 km/h multiplies the odds of turning back by about {ratio}.",
    "steps": "Ten more km/h add the most to the probability where it is near a half.",
    "beyond": "No record tests the forecast for 120 km/h, which rests on the curve's shape.",
}

PROBLEMS = [
    Problem(
        name="longer_putt",
        lesson="35",
        title="A longer putt",
        topic="regression",
        story=(
            "A golfer holes {p:%} of her putts from {near} feet. In a logistic regression of her "
            "putts, the log odds of holing fall by {fall} with each further foot. What is the "
            "probability that she holes a putt from {far} feet?"
        ),
        numbers={
            "p": span(0.6, 0.85),
            "near": range(3, 6),
            "fall": span(0.2, 0.45),
            "far": range(7, 12),
        },
        reference=lambda p, near, fall, far: lib.logistic_chance(
            math.log(p / (1 - p)), -fall, far - near
        ),
        working=[
            "From the shorter distance her odds are `odds = p / (1 - p)`.",
            "The extra feet multiply them by `factor = exp(-fall * (far - near))`.",
            "As a probability, that is `answer = odds * factor / (1 + odds * factor)`.",
        ],
        mistakes=[
            Mistake(
                "multiplied the probability",
                "The slope's factor multiplies the odds, and not the probability.",
                "p * factor",
            ),
            Mistake(
                "stopped at the odds",
                "Those are her odds. Turn them back into a probability.",
                "odds * factor",
            ),
            Mistake(
                "counted the whole distance",
                "You began from the shorter putt, so count only the feet beyond it.",
                "odds / (odds + exp(fall * far))",
            ),
        ],
    ),
    Problem(
        name="even_chance_dose",
        lesson="35",
        title="The dose for an even chance",
        topic="regression",
        story=(
            "A weedkiller kills {p:%} of thistles at a dose of {low} grams a litre, and {q:%} at "
            "{high} grams a litre. Take the log odds of a kill to be a straight line in the dose. "
            "What dose kills half of the thistles, in grams a litre?"
        ),
        numbers={
            "p": span(0.05, 0.35),
            "low": range(2, 6),
            "q": span(0.65, 0.95),
            "high": range(9, 16),
        },
        decimals=2,
        probability=False,
        reference=lambda p, low, q, high: (
            (low * math.log(q / (1 - q)) - high * math.log(p / (1 - p)))
            / math.log(q * (1 - p) / (p * (1 - q)))
        ),
        working=[
            "The log odds are `first = ln(p / (1 - p))` and `second = ln(q / (1 - q))`.",
            "So the line's slope is `slope = (second - first) / (high - low)`.",
            "An even chance has log odds of 0, which the line reaches at "
            "`answer = low - first / slope`.",
        ],
        mistakes=[
            Mistake(
                "drew the line through the probabilities",
                "It is the log odds that lie on a straight line, and not the probabilities.",
                "low + (0.5 - p) * (high - low) / (q - p)",
            ),
            Mistake(
                "aimed for log odds of a half",
                "A probability of a half is odds of 1, and so log odds of 0.",
                "low + (0.5 - first) / slope",
            ),
            Mistake(
                "gave the extra dose",
                "That is how far above the lower dose it lies. Add the lower dose.",
                "-first / slope",
            ),
        ],
    ),
    Problem(
        name="reminder_call",
        lesson="35",
        title="Is a reminder worth it?",
        topic="regression",
        story=(
            "A clinic's logistic regression gives a patient a {p:%} chance of missing his "
            "appointment. A trial showed that a reminder call lowers the log odds of missing by "
            "{drop}. A missed appointment costs {cost} euros, and a call costs {call}. What is "
            "the expected saving from calling him, in euros, after paying for the call?"
        ),
        numbers={
            "p": span(0.15, 0.45),
            "drop": span(0.4, 1.0, 0.1),
            "cost": range(80, 201, 10),
            "call": range(2, 7),
        },
        only_if="answer > 1",
        decimals=1,
        probability=False,
        reference=lambda p, drop, cost, call: (
            p * cost - (call + cost * lib.logistic_chance(math.log(p / (1 - p)), -drop, 1))
        ),
        working=[
            "After a call, his odds of missing are `odds = p / (1 - p) * exp(-drop)`.",
            "That is a probability of `after = odds / (1 + odds)`.",
            "The call buys that fall in the risk, so it saves "
            "`answer = (p - after) * cost - call`.",
        ],
        mistakes=[
            Mistake(
                "took the call to remove the risk",
                "He may miss the appointment even after a call. Only the fall in risk is saved.",
                "p * cost - call",
            ),
            Mistake(
                "multiplied the probability",
                "A change in the log odds multiplies the odds, and not the probability.",
                "p * (1 - exp(-drop)) * cost - call",
            ),
            Mistake(
                "left out the price of the call",
                "The call is paid for whether he comes or not. Subtract it.",
                "(p - after) * cost",
            ),
        ],
    ),
    Problem(
        name="quiz_how_far_to_ship",
        lesson="35",
        title="How far can the peaches go?",
        story=(
            "By a grower's logistic regression, a crate of peaches spoils with probability {p} on "
            "a journey of 10 hours, and each further hour multiplies the odds of that by {factor}. "
            "A sound crate makes her a profit of {gain} euros, and a spoilt one a loss of {loss}. "
            "On a journey of how many hours is her expected profit zero?"
        ),
        numbers={
            "p": span(0.02, 0.08),
            "factor": span(1.06, 1.2),
            "gain": range(6, 16),
            "loss": range(20, 41, 2),
        },
        reference=lambda p, factor, gain, loss: scipy.optimize.brentq(
            lambda hours: (
                gain
                - (gain + loss)
                * lib.logistic_chance(math.log(p / (1 - p)), math.log(factor), hours - 10)
            ),
            0,
            200,
        ),
        working=[
            "She breaks even when the odds of spoiling are the profit over the loss: "
            "`even = gain / loss`.",
            "At 10 hours the odds are `odds = p / (1 - p)`.",
            "The log odds rise in a straight line, so "
            "`answer = 10 + ln(even / odds) / ln(factor)`.",
        ],
        mistakes=[
            Mistake(
                "aimed for an even chance",
                "A spoilt crate loses more than a sound one gains, so she must stop sooner.",
                "10 - ln(odds) / ln(factor)",
            ),
            Mistake(
                "multiplied the probability",
                "Each hour multiplies the odds, and not the probability.",
                "10 + ln(gain / (gain + loss) / p) / ln(factor)",
            ),
            Mistake(
                "gave the extra hours",
                "That is how far beyond 10 hours she can go. Add the 10.",
                "answer - 10",
            ),
        ],
        decimals=1,
        probability=False,
        quiz=True,
    ),
    Judgement(
        name="turning_back_report",
        lesson="35",
        title="A report on turning back",
        topic="regression",
        story=(
            "A mountain hut has records of 400 climbing parties, in winds of 0 to 60 km/h. In its "
            "logistic regression, the log odds that a party turns back are a + b x, where x is the "
            "wind in tens of km/h above 30. The posterior is narrow, around a = {a} and b = {b}. "
            "One sentence of its report is false. Which?"
        ),
        cases=[
            TRUE_OF_THE_CLIMBS | {"false": part, part: sentence, "why": why}
            for part, sentence, why in [
                (
                    "calm",
                    "In a wind of 30 km/h, about {odds:%} of the parties turn back.",
                    "exp(a) is the odds, which must still be turned into a probability",
                ),
                (
                    "calm",
                    "With no wind at all, about {chance:%} of the parties turn back.",
                    "the intercept is for x = 0, which is a wind of 30 km/h",
                ),
                (
                    "slope",
                    "Each further 10 km/h multiplies the chance of turning back by about {ratio}.",
                    "exp(b) multiplies the odds, and not the probability",
                ),
                (
                    "slope",
                    "Each further 10 km/h adds about {b} to the odds of turning back.",
                    "b is added to the log odds, so that the odds are multiplied",
                ),
                (
                    "steps",
                    "Ten more km/h add the same amount to the probability in any wind.",
                    "the curve is steep in the middle, and flattens towards 0 and 1",
                ),
                (
                    "steps",
                    "Ten more km/h add the most to the probability where it is close to 1.",
                    "a probability near 1 has little room to rise, so the curve flattens there",
                ),
                (
                    "beyond",
                    "The forecast for 120 km/h is the best tested, as all the curves agree there.",
                    "the curves agree there because of their shape, with no data to test it",
                ),
                (
                    "beyond",
                    "The interval at 120 km/h allows for the curve having the wrong shape.",
                    "the posterior holds no doubt about the model's shape",
                ),
            ]
        ],
        numbers={
            "a": span(-0.7, -0.2, 0.1),
            "b": span(0.5, 0.9, 0.1),
            "odds": "round(exp(a), 2)",
            "chance": "round(1 / (1 + exp(-a)), 2)",
            "ratio": "round(exp(b), 1)",
        },
        options={
            "calm": Option("{calm}", "That is true. There x = 0, and logistic({a}) is {chance}."),
            "slope": Option("{slope}", "That is true. The odds ratio is exp({b}), about {ratio}."),
            "steps": Option("{steps}", "That is true. The logistic curve is steepest at a half."),
            "beyond": Option("{beyond}", "That is true. The records stop at 60 km/h."),
        },
        right="false",
        working=[
            "The line gives log odds. At 30 km/h the odds are exp({a}), or about {odds}, which is "
            "a probability of {chance}. Each unit of x multiplies them by exp({b}), about {ratio}.",
            "The false sentence forgets that {why}.",
        ],
    ),
]
