"""Problems with drawn numbers for lesson 16."""

import numpy as np

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span
from coursekit.figures import Line, Panel, Rule


def _draft_prior(peak: float, reach: float, floor: float) -> list[Panel]:
    thetas = np.array([0, peak - reach, peak, peak + reach, 1])
    heights = floor + (1 - floor) / reach * np.array([0, 0, 1, 0, 0])
    title = f"The draft, whose lowest height is {floor}"  # too low to read beside a tall peak
    return [
        Panel(
            marks=[Rule(y=0), Line(heights, thetas)],
            title=title,
            xlabel="θ",
            ylabel="prior density",
        )
    ]


PROBLEMS = [
    Problem(
        name="five_star_cafe",
        lesson="16",
        title="Nothing but praise",
        story=(
            "Each customer of a café leaves a good review with probability {theta}, "
            "independently, and otherwise a bad one. An app shows the maximum likelihood estimate "
            "of that probability from the first {n} reviews. What is the probability that the app "
            "declares a bad review impossible?"
        ),
        numbers={"theta": span(0.6, 0.92), "n": range(3, 9)},
        reference=lambda theta, n: lib.likelihood(theta, n, 0),
        working=[
            "The estimate is the share of good reviews. It leaves nothing for a bad one only when "
            "all {n} are good.",
            "That happens with probability `answer = theta**n`. A prior would keep the app from "
            "such certainty.",
        ],
        mistakes=[
            Mistake(
                "answered for the opposite event",
                "That is the probability of at least one bad review.",
                "1 - answer",
            ),
            Mistake(
                "used a single observation",
                "That is the probability that one review is good. All of them must be.",
                "theta",
            ),
            Mistake(
                "swapped heads and tails",
                "That is the probability that every review is bad.",
                "(1 - theta)**n",
            ),
        ],
    ),
    Problem(
        name="spinning_penny",
        lesson="16",
        title="The spinning penny",
        story=(
            "For a penny spun on a table, your prior density is {times} times as high at θ = 0.5 "
            "as at θ = {theta}, where θ is the probability of heads. You spin it and get {h} "
            "heads and {t} tails. How many times as high is the posterior density at θ = {theta} "
            "as at θ = 0.5?"
        ),
        numbers={
            "times": range(2, 9),
            "theta": span(0.2, 0.4, 0.05),
            "h": [2, 3],
            "t": range(6, 12),
        },
        reference=lambda times, theta, h, t: (
            lib.likelihood(theta, h, t) / (times * lib.likelihood(0.5, h, t))
        ),
        working=[
            "The evidence divides both heights, so it cancels. The likelihoods are in the ratio "
            "`ratio = (theta / 0.5)**h * ((1 - theta) / 0.5)**t`.",
            "The prior favours 0.5 by a factor of {times}, so the posterior ratio is "
            "`answer = ratio / times`.",
        ],
        mistakes=[
            Mistake(
                "ignored the prior",
                "That is the ratio of the likelihoods. The prior's heights differ too.",
                "ratio",
            ),
            Mistake(
                "turned the prior ratio over",
                "The prior is higher at 0.5, so it works against the other value. Divide by it.",
                "ratio * times",
            ),
            Mistake(
                "turned the ratio over",
                "That is the height at 0.5 over the other height. You are asked for the reverse.",
                "1 / answer",
            ),
        ],
        decimals=2,
        probability=False,
    ),
    Problem(
        name="quiz_dowser",
        lesson="16",
        title="The dowser",
        story=(
            "A dowser picks which of two buried pipes holds water, and is right with an unknown "
            "probability θ. Your prior density has height {at_half} at θ = 0.5 and height "
            "{at_claim} at θ = {theta}, the rate that he claims. He is right {h} times and wrong "
            "{t} times. What is the posterior density at θ = {theta} divided by that at θ = 0.5?"
        ),
        numbers={
            "at_half": span(3, 6, 0.5),
            "at_claim": span(0.2, 0.9, 0.1),
            "theta": span(0.7, 0.85, 0.05),
            "h": range(7, 14),
            "t": [2, 3],
        },
        only_if="answer < 10",
        reference=lambda at_half, at_claim, theta, h, t: (
            at_claim * lib.likelihood(theta, h, t) / (at_half * lib.likelihood(0.5, h, t))
        ),
        working=[
            "The evidence divides both heights, so it cancels. The prior ratio is "
            "`before = at_claim / at_half`.",
            "The likelihood ratio is `ratio = (theta / 0.5)**h * ((1 - theta) / 0.5)**t`.",
            "The posterior ratio is their product: `answer = before * ratio`.",
        ],
        mistakes=[
            Mistake(
                "ignored the prior",
                "That is the ratio of the likelihoods. Multiply by the ratio of the prior's "
                "heights.",
                "ratio",
            ),
            Mistake(
                "left out the tails", "His wrong picks are data too.", "before * (theta / 0.5)**h"
            ),
            Mistake(
                "turned the ratio over",
                "That is the height at 0.5 over the height at his claim. You are asked for the "
                "reverse.",
                "1 / answer",
            ),
        ],
        probability=False,
        quiz=True,
    ),
    Judgement(
        name="draft_prior",
        lesson="16",
        title="Does the curve say what she said?",
        story=(
            'You ask {expert}. She says: "Most likely about {guess}, though 0.1 more or less '
            'would not surprise me at all. And I would not call any value impossible." The figure '
            "shows an assistant's draft of her prior. What should you say of it?"
        ),
        cases=[
            {
                "fault": "none",
                "reach": 0.25,
                "floor": 0.25,
                "why": "The draft passes all three tests.",
            },
            {
                "fault": "centre",
                "reach": 0.25,
                "floor": 0.25,
                "why": "The draft peaks at {peak}, and she said {guess}.",
            },
            {
                "fault": "firm",
                "reach": 0.04,
                "floor": 0.25,
                "why": (
                    "Most of the draft's area is within 0.04 of her guess. It is far surer than "
                    "she is."
                ),
            },
            {
                "fault": "zero",
                "reach": 0.25,
                "floor": 0,
                "why": (
                    "The draft is 0 outside its tent, and no data could ever change that. It "
                    "breaks Cromwell's rule."
                ),
            },
        ],
        numbers={
            "expert": [
                "a vet about the share θ of local cats that are overweight",
                "a curator about the share θ of visitors who reach the top floor",
                "a coach about the share θ of first serves that a pupil lands",
            ],
            "guess": [0.3, 0.35, 0.4, 0.6, 0.65, 0.7],
            "peak": "1 - guess if fault == 'centre' else guess",
            "low": "peak - reach",
            "high": "peak + reach",
        },
        options={
            "none": Option(
                "It is a fair picture of her belief.",
                "She said three things: where, how firmly, and what is possible. The draft gets "
                "one of them wrong.",
            ),
            "centre": Option(
                "It has its peak in the wrong place.",
                "It peaks at {guess}, which is the value that she thinks most likely.",
            ),
            "firm": Option(
                "It is packed too tightly round its peak.",
                "At 0.1 from its peak it is still more than half as high, which is as loose as "
                "she asked.",
            ),
            "zero": Option(
                "It rules out values that she allows.",
                "It is low far from its peak, but it stays above 0, so data could still take her "
                "there.",
            ),
        },
        right="fault",
        working=[
            "Is the peak at {guess}?",
            "Are values 0.1 from the peak still plausible?",
            "Is the curve above 0 everywhere?",
            "{why}",
        ],
        figure=_draft_prior,
        description=(
            "A density against θ from 0 to 1. It is a tent that rises from {low} to a peak at "
            "{peak}, and falls until {high}. Outside the tent it is level, at a height of {floor}."
        ),
    ),
]
