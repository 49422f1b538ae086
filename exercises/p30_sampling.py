"""Problems with drawn numbers for lesson 30."""

import numpy as np

import solutions_lib as lib
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="metropolis_step",
        lesson="30",
        title="One step of Metropolis",
        story=(
            "A Metropolis sampler explores the posterior of a coin's θ, from a uniform prior and "
            "{h} heads and {t} tails. It stands at θ = {here}, and its symmetric proposal "
            "suggests θ = {there}. What is the probability that it stays where it is?"
        ),
        numbers={
            "h": range(3, 10),
            "t": range(2, 8),
            "here": span(0.3, 0.7, 0.05),
            "there": span(0.2, 0.85, 0.05),
        },
        only_if="0.05 < ratio < 0.95",
        reference=lambda h, t, here, there: (
            1 - lib.acceptance_probability(*lib.log_likelihood([here, there], h, t))
        ),
        working=[
            "The flat prior and the evidence cancel, so the posterior at the proposal over that "
            "at the present point is `ratio = (there / here)**h * ((1 - there) / (1 - here))**t`.",
            "That is below 1, so it is the probability of moving. The sampler stays with "
            "probability `answer = 1 - ratio`.",
        ],
        mistakes=[
            Mistake(
                "answered for the opposite event", "That is the probability that it moves.", "ratio"
            ),
            Mistake(
                "never went downhill",
                "Metropolis sometimes accepts a less probable point. Otherwise it would only "
                "climb to the peak.",
                "1",
            ),
            Mistake(
                "turned the ratio over",
                "The ratio is the proposal's height over the present height, and here that is "
                "below 1.",
                "0",
            ),
        ],
    ),
    Problem(
        name="sticky_chain",
        lesson="30",
        title="A chain that sticks",
        story=(
            "A short Metropolis run starts at θ = {a}, and records one sample after each step. "
            "It rejects {stay} proposals, accepts a move to {b}, accepts a move to {c}, and then "
            "rejects {more} more. What is this run's estimate of the posterior mean?"
        ),
        numbers={
            "a": span(0.3, 0.5),
            "stay": range(2, 6),
            "b": span(0.52, 0.62),
            "c": span(0.55, 0.8),
            "more": range(2, 5),
        },
        reference=lambda a, stay, b, c, more: np.mean([a] * stay + [b] + [c] * (more + 1)),
        working=[
            "A rejection records the present point again. So {a} is recorded {stay} "
            "times, {b} once, and {c} is recorded `last = 1 + more` times.",
            "The mean of the samples is `answer = (stay * a + b + last * c) / (stay + 1 + last)`.",
        ],
        mistakes=[
            Mistake(
                "dropped the rejected steps",
                "A rejection repeats the present point, and the repeats are how probable points "
                "get their weight.",
                "(a + b + c) / 3",
            ),
            Mistake(
                "gave the last sample",
                "That is where the chain ended. The estimate averages all of its samples.",
                "c",
            ),
        ],
    ),
    Problem(
        name="quiz_up_or_down",
        lesson="30",
        title="Will the walker move?",
        story=(
            "A Metropolis sampler explores the posterior of a geyser's rate of eruptions a day. "
            "The prior is flat, the count is Poisson, and there were {k} eruptions in {days} days. "
            "The walker stands at a rate of {here}. She tosses a fair coin, to propose a rate "
            "that is {jump} higher or {jump} lower. What is the probability that she moves?"
        ),
        numbers={
            "k": range(6, 20),
            "days": range(3, 7),
            "here": span(2.5, 6, 0.5),
            "jump": span(0.4, 1.2, 0.1),
        },
        only_if="0.05 < up < 0.9 and down > 1.05",
        reference=lambda k, days, here, jump: np.mean(
            [
                lib.acceptance_probability(*np.log(lib.poisson_probability(k, [here, there], days)))
                for there in (here - jump, here + jump)
            ]
        ),
        working=[
            "Only the ratio of the likelihoods counts. For the higher rate it is "
            "`up = ((here + jump) / here)**k * exp(-jump * days)`.",
            "For the lower it is `down = ((here - jump) / here)**k * exp(jump * days)`. That is "
            "above 1, so this proposal is always accepted.",
            "Each is proposed half of the time: `answer = (up + 1) / 2`.",
        ],
        mistakes=[
            Mistake(
                "did not cap the ratio at 1",
                "A higher point is accepted with probability 1, however much higher it is.",
                "(up + down) / 2",
            ),
            Mistake(
                "never went downhill",
                "Metropolis sometimes accepts a less probable point too.",
                "0.5",
            ),
            Mistake(
                "answered for one proposal",
                "That is the chance of accepting the higher rate. The coin may propose either.",
                "up",
            ),
        ],
        quiz=True,
    ),
]
