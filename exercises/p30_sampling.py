"""Problems with drawn numbers for lesson 30."""

import numpy as np

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span
from coursekit.figures import Line, Panel


def walk(jump: float, start: float, seed: int) -> np.ndarray:
    """400 steps over a standard Normal."""
    rng = np.random.default_rng(seed)
    return lib.metropolis(lambda x: -(x**2) / 2, start, rng.normal(0, jump, 400), rng.random(400))


def plain_trace(cure: str, jump: float, start: float, seed: int) -> str | None:
    chain = walk(jump, start, seed)
    moved = np.mean(np.diff(chain) != 0)
    is_plain = {
        "longer": moved > 0.93 and lib.autocorrelation([chain], 20) > 0.6,
        "shorter": 0.01 < moved < 0.05,
        "discard": abs(chain[15]) > 4 and abs(chain[60:]).max() < 4,
        "keep": 0.35 < moved < 0.5 and abs(chain).max() < 3.2,
    }
    return cure if is_plain[cure] else None


def trace_figure(centre: int, jump: float, start: float, seed: int) -> list[Panel]:
    return [Panel([Line(centre + walk(jump, start, seed))], xlabel="step", ylabel="position")]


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
            "A short Metropolis run starts at θ = {a}. It records one sample after each step, "
            "and none before the first. It rejects {stay} proposals, accepts a move to {b}, "
            "accepts a move to {c}, and then rejects {more} more. What is this run's estimate of "
            "the posterior mean?"
        ),
        numbers={
            "a": span(0.3, 0.5),
            "stay": range(2, 6),
            "b": span(0.52, 0.62),
            "c": span(0.55, 0.8),
            "more": range(2, 5),
        },
        only_if="b != c",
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
                "counted the starting point",
                "A sample is recorded after each step, so the start itself is not one.",
                "((stay + 1) * a + b + last * c) / (stay + 2 + last)",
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
    Judgement(
        name="read_the_trace",
        lesson="30",
        title="What does the trace call for?",
        story=(
            "The figure shows the trace of a Metropolis chain for {what}. The posterior has a "
            "single peak. What should you do before you compare it with chains from other starts?"
        ),
        cases=[
            {"cure": cure, "jump": jump, "start": start, "seen": seen}
            for cure, settings, seen in [
                (
                    "longer",
                    [(0.05, -0.5), (0.08, 0.5)],
                    "moves a tiny way at nearly every step, and wanders without settling in a band",
                ),
                (
                    "shorter",
                    [(35.0, 0.5), (50.0, -0.5)],
                    "is level for dozens of steps at a time, with only a few leaps between",
                ),
                (
                    "discard",
                    [(2.2, 22.0), (2.2, -22.0)],
                    "travels one way for a few dozen steps, and then stays in a level, fuzzy band",
                ),
                (
                    "keep",
                    [(2.2, 0.3), (2.6, -0.3)],
                    "is a level, fuzzy band from the first step to the last",
                ),
            ]
            for jump, start in settings
        ],
        numbers={
            "what": ["a glacier's speed", "the depth of a well", "a comet's period"],
            "centre": range(40, 91, 5),
            "seed": range(1000),
        },
        options={
            "longer": Option(
                "Make the jumps much longer, and run it again.",
                "Jumps that are too short are nearly all accepted, and the walker crawls. This "
                "one often stays put, and can cross the posterior in a move or two.",
            ),
            "shorter": Option(
                "Make the jumps much shorter, and run it again.",
                "Jumps that are too long are nearly all refused, and leave long level stretches. "
                "This walker moves often.",
            ),
            "discard": Option(
                "Keep the jumps, but drop the first 100 steps.",
                "That cures a start far from the posterior. This chain behaves in the same way "
                "after step 100 as before it.",
            ),
            "keep": Option(
                "Keep the jumps, and keep all of these steps.",
                "A healthy trace is a level, fuzzy band all the way along, and this one is not.",
            ),
        },
        right="cure",
        reference=plain_trace,
        figure=trace_figure,
        description="A trace of 400 steps. It {seen}.",
        working=[
            "A healthy trace is a fuzzy band. Short jumps make the walker crawl, long ones make "
            "her stick, and a distant start leaves a warm-up.",
            "This trace {seen}.",
        ],
    ),
]
