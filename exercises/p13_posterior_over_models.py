"""Problems with drawn numbers for lesson 13."""

import numpy as np

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span
from coursekit.figures import Bars, Panel


def _colleagues_posterior(fault: str, peak: float, h: int, t: int) -> list[Panel]:
    thetas = np.linspace(0, 1, 11)
    prior = lib.normalize(thetas ** (10 * peak) * (1 - thetas) ** (10 - 10 * peak))
    fit = lib.normalize(lib.likelihood(thetas, h, t))
    results = {
        "none": lib.grid_posterior(thetas, prior, h, t),
        "no_prior": fit,
        "swapped": lib.grid_posterior(thetas, prior, t, h),
        "added": (prior + fit) / 2,
    }
    return [
        Panel(marks=[Bars(prior, thetas)], title="The prior", xlabel="θ", ylabel="probability"),
        Panel(
            marks=[Bars(results[fault], thetas)],
            title="Her posterior",
            xlabel="θ",
            ylabel="probability",
        ),
    ]


PROBLEMS = [
    Problem(
        name="magicians_coin",
        lesson="13",
        title="The magician's coin",
        topic="a posterior over models",
        story=(
            "In a magician's pocket, {prior:%} of the coins are weighted to land heads with "
            "probability {theta}. The rest are fair. You take one and flip it, and get {h} heads "
            "and then {t} tails. What is the probability that it is weighted?"
        ),
        numbers={
            "prior": span(0.1, 0.4, 0.05),
            "theta": span(0.65, 0.85, 0.05),
            "h": range(4, 9),
            "t": [2, 3],
        },
        reference=lambda prior, theta, h, t: lib.grid_posterior(
            [theta, 0.5], [prior, 1 - prior], h, t
        )[0],
        working=[
            "The likelihood of the weighted coin is `weighted = theta**h * (1 - theta)**t`, and "
            "that of the fair one is `fair = 0.5**(h + t)`.",
            "The evidence is `evidence = prior * weighted + (1 - prior) * fair`.",
            "The posterior is `answer = prior * weighted / evidence`.",
        ],
        mistakes=[
            Mistake(
                "ignored the prior",
                "You compared the likelihoods alone, but most of the coins are fair.",
                "weighted / (weighted + fair)",
            ),
            Mistake(
                "left out the tails",
                "The tails are data too, and they count against the weighted coin.",
                "prior * theta**h / (prior * theta**h + (1 - prior) * 0.5**h)",
            ),
            Mistake(
                "answered for another hypothesis",
                "That is the probability that the coin is fair.",
                "1 - answer",
            ),
        ],
    ),
    Problem(
        name="taxi_numbers",
        lesson="13",
        title="How many taxis?",
        topic="a posterior over models",
        story=(
            "An island's taxis are numbered from 1 up. You think it equally probable that there "
            "are {small}, {middle} or {large} of them. The first that you see, which is as likely "
            "to be any one as any other, is number {seen}. What is the probability that there are "
            "{middle}?"
        ),
        numbers={
            "small": range(10, 21, 5),
            "middle": range(30, 61, 5),
            "large": range(70, 151, 10),
            "seen": range(21, 30),
        },
        reference=lambda small, middle, large, seen: lib.bayes_rule(
            [1 / 3] * 3, [(seen <= n) / n for n in (small, middle, large)]
        )[1],
        working=[
            "A fleet of {small} has no number {seen}, so its likelihood is 0.",
            "A fleet of {middle} shows that number with probability `first = 1 / middle`, and a "
            "fleet of {large} with probability `second = 1 / large`.",
            "The equal priors cancel: `answer = first / (first + second)`.",
        ],
        mistakes=[
            Mistake(
                "only ruled models out",
                "The two fleets that remain are not equally probable: the smaller is likelier to "
                "show any one number.",
                "0.5",
            ),
            Mistake(
                "kept an impossible model",
                "The smallest fleet has no taxi with that number, so its likelihood is 0.",
                "first / (1 / small + first + second)",
            ),
            Mistake(
                "gave the likelihood for the posterior",
                "That is the probability of the number given the fleet. Now normalise over the "
                "fleets.",
                "first",
            ),
        ],
    ),
    Problem(
        name="quiz_beehive",
        lesson="13",
        title="The beehive",
        story=(
            "A hive is healthy with prior probability {a}, stressed with probability {b}, and "
            "otherwise infested. A bee carries mites with probability {x} in a healthy hive, {y} "
            "in a stressed one and {z} in an infested one, independently of other bees. The "
            "keeper examines bees one by one: {h} have mites and {t} do not. What is the "
            "probability that the hive is infested?"
        ),
        numbers={
            "a": span(0.5, 0.7, 0.05),
            "b": span(0.15, 0.25, 0.05),
            "x": [0.05, 0.1],
            "y": span(0.2, 0.3, 0.05),
            "z": span(0.45, 0.65, 0.05),
            "h": [2, 3],
            "t": range(2, 6),
        },
        reference=lambda a, b, x, y, z, h, t: lib.grid_posterior(
            [x, y, z], [a, b, 1 - a - b], h, t
        )[2],
        working=[
            "Take prior times likelihood for each model. Healthy: "
            "`healthy = a * x**h * (1 - x)**t`.",
            "Stressed: `stressed = b * y**h * (1 - y)**t`.",
            "Infested: `infested = (1 - a - b) * z**h * (1 - z)**t`.",
            "Divide by their sum, the evidence: "
            "`answer = infested / (healthy + stressed + infested)`.",
        ],
        mistakes=[
            Mistake(
                "ignored the prior",
                "You normalised the likelihoods alone. Multiply each by its prior first.",
                "infested / (1 - a - b) / (healthy / a + stressed / b + infested / (1 - a - b))",
            ),
            Mistake(
                "did not normalise",
                "That is prior times likelihood. Divide by the evidence.",
                "infested",
            ),
            Mistake(
                "left out the tails",
                "The bees without mites are data too.",
                "(1 - a - b) * z**h / (a * x**h + b * y**h + (1 - a - b) * z**h)",
            ),
        ],
        quiz=True,
    ),
    Problem(
        name="quiz_fortune_teller",
        lesson="13",
        title="How surprising was that?",
        story=(
            "A fairground guesser is either gifted, with prior probability {prior}, or bluffing. "
            "Gifted, she names a visitor's birth season rightly with probability {theta}. "
            "Bluffing, she does so with probability 0.25. Either way her guesses are independent. "
            "What is the evidence P(D) for this sequence: {h} right guesses, and then a wrong one?"
        ),
        numbers={"prior": span(0.1, 0.6), "theta": span(0.6, 0.9, 0.05), "h": [2, 3]},
        reference=lambda prior, theta, h: lib.evidence([theta, 0.25], [prior, 1 - prior], h, 1),
        working=[
            "If she is gifted, the sequence has likelihood `gifted = theta**h * (1 - theta)`.",
            "If she is bluffing, `bluffing = 0.25**h * 0.75`.",
            "The evidence averages these with the prior: "
            "`answer = prior * gifted + (1 - prior) * bluffing`.",
        ],
        mistakes=[
            Mistake(
                "averaged θ before taking the likelihood",
                "You used one average θ for every guess. She is gifted for all of them or for "
                "none, so average the likelihoods.",
                "(prior * theta + (1 - prior) / 4)**h * (1 - prior * theta - (1 - prior) / 4)",
            ),
            Mistake(
                "ignored the prior",
                "You added the likelihoods without weighting them by the prior.",
                "gifted + bluffing",
            ),
            Mistake(
                "gave the posterior for the evidence",
                "That is the posterior probability that she is gifted. The evidence is what you "
                "divided by.",
                "prior * gifted / answer",
            ),
        ],
        decimals=4,
        quiz=True,
    ),
    Judgement(
        name="check_her_posterior",
        lesson="13",
        title="Does that posterior look right?",
        topic="a posterior over models",
        story=(
            "A colleague has eleven models for the probability θ that {event}. She then sees {h} "
            "successes and {t} failures. The figure shows her prior, and what her program gives "
            "as the posterior. What has the program done?"
        ),
        cases=[
            {
                "fault": "none",
                "seen": "one hill, highest near {between}",
                "why": "Her chart is one hill between the two, as it should be.",
            },
            {
                "fault": "no_prior",
                "seen": "one hill, highest near {share}",
                "why": (
                    "Her chart peaks at the data's share, where the prior is tiny. It is the "
                    "likelihood alone."
                ),
            },
            {
                "fault": "swapped",
                "seen": "one hill, highest near {turned}",
                "why": (
                    "Her chart has not moved towards the data at all. It is the posterior for {t} "
                    "successes and {h} failures."
                ),
            },
            {
                "fault": "added",
                "seen": "two hills, highest near {share} and {peak}",
                "why": (
                    "Her chart is tall wherever either one is tall. That is a sum, and not a "
                    "product."
                ),
            },
        ],
        numbers={
            "event": [
                "a cutting takes root",
                "a homing pigeon is back by dusk",
                "a second-hand charger works",
            ],
            "peak": [0.3, 0.7],
            "n": range(10, 14),
            "h": "2 if peak > 0.5 else n - 2",
            "t": "n - h",
            "share": "round(h / n, 1)",
            "between": "round((10 * peak + h) / (10 + n), 1)",
            "turned": "round((10 * peak + t) / (10 + n), 1)",
        },
        options={
            "none": Option(
                "It has applied Bayes' rule correctly.",
                "Here the posterior should be one hill, well between the prior's peak and the "
                "data's share. Hers is not.",
            ),
            "no_prior": Option(
                "It has left the prior out altogether.",
                "The likelihood alone would be one hill, with its peak near the data's share, "
                "{share}. Hers is not.",
            ),
            "swapped": Option(
                "It has swapped successes and failures.",
                "Swapped counts would agree with the prior, and leave almost nothing near "
                "{between} or {share}. Her chart has plenty there.",
            ),
            "added": Option(
                "It has added where it should multiply.",
                "A sum would keep both the prior's hill and the likelihood's, and her chart has "
                "only one.",
            ),
        },
        right="fault",
        working=[
            "The prior peaks at {peak}. The likelihood peaks at the share of successes, near "
            "{share}.",
            "The posterior is their product, so a model ends up probable only if neither is tiny "
            "there.",
            "{why}",
        ],
        figure=_colleagues_posterior,
        description=(
            "Two bar charts over θ = 0, 0.1, ..., 1. The prior is a hill that peaks at {peak}, "
            "and is very low 0.4 away from there. Her posterior has {seen}."
        ),
    ),
]
