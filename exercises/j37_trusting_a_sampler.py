"""Judgement problems for lesson 37."""

import numpy as np

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from coursekit.figures import Line, Panel

from .panels import PLACES, line_ups

# For each kind of run: how it looks, and what is wrong with it.
RUNS = {
    "mixed": ("both chains fill the same level band throughout", ""),
    "apart": (
        "each chain fills a level band of its own",
        "Each chain looks healthy alone, but they disagree, so at least one is wrong.",
    ),
    "drifting": (
        "the chains overlap, and climb together from start to end",
        "The chains agree with each other, but their first halves disagree with their second.",
    ),
    "stuck": (
        "the chains share a band, but one lies still below it for a long stretch",
        "One chain sticks in a place that the other never visits, so its share is unknown.",
    ),
}


def runs(order: str, seed: int) -> list[np.ndarray]:
    rng = np.random.default_rng(seed)
    chains = {kind: rng.normal(10, 1, (2, 82)) for kind in RUNS}
    chains["apart"] += [[-1.8], [1.8]]
    chains["drifting"] += np.linspace(-3, 3, 82)
    start = rng.integers(5, 45)
    chains["stuck"][1, start : start + 32] = 6.5
    return [chains[kind] for kind in order.split()]


def only_run_to_pass(order: str, seed: int) -> str | None:
    r_hats = np.array([lib.split_r_hat(run) for run in runs(order, seed)])
    return PLACES[r_hats.argmin()] if r_hats.min() < 1.01 and sum(r_hats > 1.1) == 3 else None


def runs_figure(order: str, seed: int) -> list[Panel]:
    return [
        Panel(
            [Line(chain) for chain in run], title=f"Run {n}", xlabel="plotted draw", ylabel="value"
        )
        for n, run in enumerate(runs(order, seed), 1)
    ]


PROBLEMS = [
    Judgement(
        name="which_run_to_trust",
        lesson="37",
        title="Which chains can be trusted?",
        topic="sampling",
        story=(
            "Four samplers were each run on a posterior for {what}. Each panel shows two of a "
            "run's chains after the warm-up, with just one draw in fifty plotted. Only one of the "
            "full runs passes the tests of R-hat and the effective sample size. Which?"
        ),
        cases=line_ups(RUNS, "run"),
        numbers={
            "what": ["the mass of a star", "a drug's half-life", "the age of a fossil"],
            "seed": range(1000),
        },
        options={
            "first": Option("Run 1", "{first}"),
            "second": Option("Run 2", "{second}"),
            "third": Option("Run 3", "{third}"),
            "fourth": Option("Run 4", "{fourth}"),
        },
        right="place",
        reference=only_run_to_pass,
        figure=runs_figure,
        description="Four panels, each with two traces. {seen}",
        working=[
            "Split R-hat cuts each chain in two, and asks whether all the halves cover the same "
            "ground. So compare one chain with the other, and early draws with late ones.",
            "Only in the {place} run could any half be taken for any other.",
        ],
    ),
    Judgement(
        name="next_step_for_the_run",
        lesson="37",
        title="What next for this run?",
        topic="sampling",
        story=(
            "You sample a hierarchical model of {groups}, with four chains. {starts} Over all the "
            "unknowns, the highest R-hat is {r_hat}, and the lowest effective sample size is "
            "{ess}. {traces} What should you do next?"
        ),
        cases=[
            {
                "step": "use",
                "starts": "They start far apart.",
                "traces": "A fifth of the proposals are accepted, and the traces are fuzzy bands.",
                "why": "Both tests pass, from scattered starts. A healthy sampler may well "
                "refuse most of its proposals.",
            },
            {
                "step": "use",
                "starts": "Each starts from its own draw from the prior.",
                "traces": "The traces overlap, and the run has 40,000 draws in all.",
                "why": "Both tests pass, from scattered starts. The ESS need not be near the "
                "number of draws.",
            },
            {
                "step": "longer",
                "starts": "They start far apart.",
                "traces": "The traces all roam over the same ground, slowly, and never stick.",
                "why": "The tests fail, but the chains are only slow, so the ESS will grow in step "
                "with the run.",
            },
            {
                "step": "longer",
                "starts": "Each starts from its own draw from the prior.",
                "traces": "A trial run of a quarter of the length had a quarter of that ESS.",
                "why": "The tests fail, but the ESS is growing in step with the run.",
            },
            {
                "step": "rewrite",
                "starts": "They start far apart.",
                "traces": "Whatever the jump size, they stick when the groups' spread is small.",
                "why": "The tests fail, and the chains stick in the neck of a funnel, which no one "
                "jump size suits.",
            },
            {
                "step": "rewrite",
                "starts": "Each starts from its own draw from the prior.",
                "traces": "A run of a tenth of the length had the same ESS, and both stall when "
                "the groups' spread is near 0.",
                "why": "The tests fail, and more steps have bought nothing. The posterior is a "
                "funnel.",
            },
            {
                "step": "scatter",
                "starts": "All start at your best guess.",
                "traces": "The traces are fuzzy bands. The posterior may have a second peak.",
                "why": "The tests pass, but chains that begin together can all miss the same peak.",
            },
            {
                "step": "scatter",
                "starts": "To save warm-up, all start where an earlier chain ended.",
                "traces": "The traces overlap. A colleague's chain settled somewhere quite else.",
                "why": "The tests pass, but chains that begin together can all miss the same peak.",
            },
        ],
        numbers={
            "groups": ["schools' pass rates", "surgeons' results", "hens' laying rates"],
            "passes": "step in ('use', 'scatter')",
            "luck": range(1, 7),
            "r_hat": "1 + luck / 1000 if passes else 1.02 + luck / 100",
            "ess": "2400 - 230 * luck if passes else 160 - 17 * luck",
        },
        options={
            "use": Option(
                "Use the draws, and go on to check the model's fit.",
                "That takes an R-hat below 1.01 and an ESS of at least 400, from chains that "
                "started far apart. This run falls short of that.",
            ),
            "longer": Option(
                "Run the same chains on, for ten times as long.",
                "That cures chains that are merely slow: a low ESS that grows in step with the "
                "run. These are not like that.",
            ),
            "rewrite": Option(
                "Write the same model in another form, and refit.",
                "That is the cure for chains that stick in one region, and there is no sign of it.",
            ),
            "scatter": Option(
                "Run it again as it is, from scattered starts.",
                "These chains did start in different places, so that would tell you nothing new.",
            ),
        },
        right="step",
        working=[
            "R-hat should be below 1.01, and the ESS at least 400. If they pass, ask whether the "
            "starts gave them a chance to fail. If they fail, ask whether the chains are slow or "
            "stuck.",
            "{why}",
        ],
    ),
]
