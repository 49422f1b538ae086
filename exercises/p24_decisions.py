"""Problems with drawn numbers for lesson 24."""

import numpy as np

import solutions_lib as lib
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="cost_of_choosing",
        lesson="24",
        title="What a wrong choice costs",
        topic="decisions",
        story=(
            "Four equally probable draws from your posterior give these rates of sale for two "
            "shop windows.\n\n"
            "| draw | 1 | 2 | 3 | 4 |\n"
            "|:--|--:|--:|--:|--:|\n"
            "| window A | {a} | {b} | {c} | {d} |\n"
            "| window B | {e} | {f} | {g} | {h} |\n\n"
            "Your loss is how far the rate of the window that you choose falls short of the "
            "better one's. What is the expected loss of choosing A?"
        ),
        numbers={
            "a": span(0.3, 0.4),
            "b": span(0.15, 0.24),
            "c": span(0.3, 0.4),
            "d": span(0.12, 0.22),
            "e": span(0.15, 0.28),
            "f": span(0.27, 0.4),
            "g": span(0.15, 0.28),
            "h": span(0.25, 0.4),
        },
        reference=lambda a, b, c, d, e, f, g, h: lib.expected_losses(
            [[a, e], [b, f], [c, g], [d, h]]
        )[0],
        working=[
            "In draws 1 and 3, A is the better window and loses nothing.",
            "In draw 2 it falls short by `second = f - b`, and in draw 4 by `fourth = h - d`.",
            "Average over all four draws: `answer = (0 + second + 0 + fourth) / 4`.",
        ],
        mistakes=[
            Mistake(
                "let gains cancel losses",
                "Where A is better its loss is 0, not negative.",
                "(e + f + g + h - a - b - c - d) / 4",
            ),
            Mistake(
                "averaged over the losing draws only",
                "The draws in which A loses nothing count in the average too.",
                "2 * answer",
            ),
            Mistake(
                "gave the chance of being wrong",
                "That is the probability that B is better. The loss also asks by how much.",
                "0.5",
            ),
        ],
        decimals=4,
    ),
    Problem(
        name="thompson_picks",
        lesson="24",
        title="Which joke tonight?",
        story=(
            "A comedian knows that her old opening joke gets a laugh with probability {old}. For "
            "a new joke she began with a uniform prior, and it has got a laugh on all of its {h} "
            "outings. Tonight she chooses by Thompson sampling. What is the probability that she "
            "tells the new joke? (Under Beta(α, 1), the probability that θ is below $x$ is "
            r"$x^\alpha$.)"
        ),
        numbers={"old": span(0.6, 0.92), "h": range(2, 7)},
        reference=lambda old, h: lib.beta_upper_tail(old, h + 1, 1),
        working=[
            "The new joke's posterior is Beta(α′, 1), with α′ = `a = 1 + h`.",
            "She draws one θ from it, and tells the new joke if the draw beats {old}: "
            "`answer = 1 - old**a`.",
        ],
        mistakes=[
            Mistake(
                "always chose the favourite",
                "Thompson sampling picks an option as often as it is probable to be the best, not "
                "every time.",
                "1",
            ),
            Mistake(
                "took the wrong tail",
                "That is the probability that she tells the old joke.",
                "old**a",
            ),
            Mistake(
                "dropped the prior",
                "The uniform prior is Beta(1, 1), so α′ is one more than the number of laughs.",
                "1 - old**h",
            ),
            Mistake(
                "gave the mean for a tail",
                "That is the probability that the new joke gets a laugh, not that she picks it.",
                "a / (a + 1)",
            ),
        ],
    ),
    Problem(
        name="survey_the_boat",
        lesson="24",
        title="Is a survey worth it?",
        topic="decisions",
        story=(
            "You can buy an old boat, do it up and sell it. You will gain {gain} euros if its hull "
            "is sound, and lose {loss} if it is rotten, as {rotten:%} of such hulls are. This one "
            "smells damp, as do {if_rotten:%} of rotten hulls and {if_sound:%} of sound ones. You "
            "may walk away, and care only for your expected gain. What is the most that you should "
            "pay, in euros, for a survey that would tell you the truth?"
        ),
        numbers={
            "gain": range(2000, 4001, 250),
            "loss": range(3000, 7001, 500),
            "rotten": span(0.1, 0.3, 0.05),
            "if_rotten": span(0.6, 0.9, 0.1),
            "if_sound": span(0.2, 0.4, 0.05),
        },
        reference=lambda gain, loss, rotten, if_rotten, if_sound: min(
            lib.bayes_rule([rotten, 1 - rotten], [if_rotten, if_sound]) * [loss, gain]
        ),
        working=[
            "Given the smell, the hull is rotten with probability "
            "`p = rotten * if_rotten / (rotten * if_rotten + (1 - rotten) * if_sound)`.",
            "Buying is the wrong choice if it is rotten, an expected loss of `buy = p * loss`.",
            "Walking away is wrong if it is sound, an expected loss of `walk = (1 - p) * gain`.",
            "With no survey you would take the smaller loss, and the truth would spare you that: "
            "`answer = min(buy, walk)`.",
        ],
        mistakes=[
            Mistake(
                "compared with the worse choice",
                "Even with no survey, you would take the course with the smaller expected loss.",
                "max(buy, walk)",
            ),
            Mistake(
                "decided from the prior",
                "You have smelt the hull already. Update on that first.",
                "min(rotten * loss, (1 - rotten) * gain)",
            ),
            Mistake(
                "gave the expected gain",
                "That is what buying with no survey is expected to bring. What would a survey add?",
                "walk - buy",
            ),
        ],
        decimals=1,
        probability=False,
    ),
    Problem(
        name="quiz_frost_warning",
        lesson="24",
        title="A night of frost",
        story=(
            "Tonight a vineyard will have a hard frost with probability {hard}, a light one with "
            "probability {light}, and otherwise none. A hard frost would ruin {ruin} euros' worth "
            "of grapes, and a light one {nip}. Lighting the heaters costs {heat} euros, and "
            "prevents all damage. The grower cares only for her expected cost. What is the most "
            "that she should pay, in euros, to be told beforehand which kind of night it will be?"
        ),
        numbers={
            "hard": span(0.08, 0.3),
            "light": span(0.2, 0.4, 0.05),
            "ruin": range(6000, 9501, 500),
            "nip": range(400, 901, 50),
            "heat": range(1200, 2401, 100),
        },
        reference=lambda hard, light, ruin, nip, heat: lib.expected_losses(
            -np.repeat(
                [[heat, ruin], [heat, nip], [heat, 0]],
                [round(100 * p) for p in (hard, light, 1 - hard - light)],
                axis=0,
            )
        ).min(),
        working=[
            "With no heaters she expects to lose `unheated = hard * ruin + light * nip`.",
            "If she is not told, she takes the cheaper course: `blind = min(unheated, heat)`.",
            "If she is told, she heats only for a hard frost, since a light one costs less than "
            "the heaters: `told = hard * heat + light * nip`.",
            "The information is worth the difference, `answer = blind - told`.",
        ],
        mistakes=[
            Mistake(
                "compared with the worse choice",
                "Even with no warning, she would take the course with the lower expected cost.",
                "max(unheated, heat) - told",
            ),
            Mistake(
                "did not choose afresh in each case",
                "Told of a light frost, she would not pay more for heat than the frost costs.",
                "blind - (hard + light) * heat",
            ),
            Mistake(
                "took information to remove every cost",
                "That is her expected cost with no warning. A warning does not stop the frost.",
                "blind",
            ),
        ],
        decimals=1,
        probability=False,
        quiz=True,
    ),
    Problem(
        name="quiz_three_baits",
        lesson="24",
        title="Which bait next?",
        story=(
            "An angler knows that a worm catches a fish on 30% of casts. A fly's rate is 60% with "
            "probability {fly}, and otherwise 10%. A new lure's rate is either {high:%} or "
            "{low:%}, independently of the fly's, and she thought these equally probable until it "
            "caught {h} fish in {n} casts. She picks her next bait by Thompson sampling. What is "
            "the probability that she picks the lure?"
        ),
        numbers={
            "fly": span(0.15, 0.6, 0.05),
            "high": [0.4, 0.45, 0.5],
            "low": [0.15, 0.2, 0.25],
            "h": range(2, 6),
            "n": range(6, 13),
        },
        only_if="0.15 < good < 0.95",
        reference=lambda fly, high, low, h, n: (
            (1 - fly) * lib.grid_posterior([low, high], [0.5, 0.5], h, n - h)[1]
        ),
        working=[
            "The lure's record favours its higher rate by a factor of "
            "`ratio = (high / low)**h * ((1 - high) / (1 - low))**(n - h)`.",
            "So that rate has the posterior probability `good = ratio / (1 + ratio)`.",
            "She draws a rate for each bait. The lure's is the highest only if it draws its "
            "higher rate and the fly its lower: `answer = good * (1 - fly)`.",
        ],
        mistakes=[
            Mistake(
                "compared with one rival only",
                "That is the chance that the lure beats the worm. It must beat the fly too.",
                "good",
            ),
            Mistake(
                "drew from the prior",
                "Thompson sampling draws from the posterior. Update on the lure's casts first.",
                "0.5 * (1 - fly)",
            ),
            Mistake(
                "forgot the option with a known rate",
                "That is the chance that it beats the fly. It must beat the worm too.",
                "1 - fly",
            ),
        ],
        quiz=True,
    ),
]
