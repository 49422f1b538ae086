"""Problems with drawn numbers for lesson 14."""

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="new_postman",
        lesson="14",
        title="The new postman",
        topic="a posterior over models",
        story=(
            "A new postman is careful with prior probability {prior}, and otherwise careless. A "
            "careful one shuts your gate with probability {high}, and a careless one with "
            "probability {low}, independently each day. On his first {t} days he leaves it open. "
            "What is the probability that he shuts it on the next?"
        ),
        numbers={
            "prior": span(0.6, 0.9, 0.05),
            "high": span(0.7, 0.9, 0.05),
            "low": span(0.2, 0.45, 0.05),
            "t": [2, 3],
        },
        reference=lambda prior, high, low, t: lib.grid_predictive(
            [high, low], [prior, 1 - prior], 0, t
        ),
        working=[
            "Prior times likelihood is `careful = prior * (1 - high)**t` for a careful postman, "
            "and `careless = (1 - prior) * (1 - low)**t` for a careless one.",
            "So he is careful with posterior probability `w = careful / (careful + careless)`.",
            "Average the two predictions with the new weights: "
            "`answer = w * high + (1 - w) * low`.",
        ],
        mistakes=[
            Mistake(
                "predicted from the prior",
                "You used the prior's weights. The open gates have changed them.",
                "prior * high + (1 - prior) * low",
            ),
            Mistake(
                "predicted from the best model",
                "That is the prediction of the more probable model alone. Average over both.",
                "high if w > 0.5 else low",
            ),
            Mistake(
                "gave the posterior for the prediction",
                "That is the probability that he is careful. Go on to what he will do.",
                "w",
            ),
        ],
    ),
    Problem(
        name="batch_of_fireworks",
        lesson="14",
        title="One box of fireworks",
        story=(
            "After some tests, you believe that a box of fireworks is damp with probability "
            "{damp}. Each rocket from a damp box lights with probability {low}, and each from a "
            "dry box with probability {high}, independently. What is the probability that the "
            "next {k} rockets from this box all light?"
        ),
        numbers={
            "damp": span(0.2, 0.6, 0.05),
            "low": span(0.2, 0.5, 0.05),
            "high": span(0.8, 0.95, 0.05),
            "k": [2, 3, 4],
        },
        reference=lambda damp, low, high, k: lib.chance_all_work(
            [low, high], [damp, 1 - damp], 0, 0, k
        ),
        working=[
            "The rockets are independent only once the box is known. If it is damp, all light "
            "with probability `wet = low**k`, and if it is dry, `dry = high**k`.",
            "Now average over the box: `answer = damp * wet + (1 - damp) * dry`.",
        ],
        mistakes=[
            Mistake(
                "assumed independence with θ unknown",
                "You raised the one-rocket prediction to a power. But each rocket that lights "
                "makes a dry box more probable.",
                "(damp * low + (1 - damp) * high)**k",
            ),
            Mistake(
                "predicted one step only",
                "That is the probability for one rocket.",
                "damp * low + (1 - damp) * high",
            ),
            Mistake(
                "left a model out", "Rockets from a damp box may all light too.", "(1 - damp) * dry"
            ),
        ],
    ),
    Problem(
        name="quiz_fishing_spot",
        lesson="14",
        title="The fishing spot",
        story=(
            "A stretch of river is rich with prior probability {prior}, and otherwise poor. Each "
            "cast gets a bite with probability {high} if it is rich and {low} if it is poor, "
            "independently. Your casts so far have brought {h} bites and {t} blanks. What is the "
            "probability of a bite on the next cast?"
        ),
        numbers={
            "prior": span(0.2, 0.7, 0.05),
            "high": span(0.5, 0.8, 0.05),
            "low": span(0.1, 0.3, 0.05),
            "h": [2, 3],
            "t": range(2, 6),
        },
        reference=lambda prior, high, low, h, t: lib.grid_predictive(
            [high, low], [prior, 1 - prior], h, t
        ),
        working=[
            "Prior times likelihood is `rich = prior * high**h * (1 - high)**t` for a rich "
            "stretch, and `poor = (1 - prior) * low**h * (1 - low)**t` for a poor one.",
            "So it is rich with posterior probability `w = rich / (rich + poor)`.",
            "Average the two predictions: `answer = w * high + (1 - w) * low`.",
        ],
        mistakes=[
            Mistake(
                "predicted from the prior",
                "You used the prior's weights. Your casts have changed them.",
                "prior * high + (1 - prior) * low",
            ),
            Mistake(
                "predicted from the best model",
                "That is the prediction of the more probable model alone. Average over both.",
                "high if w > 0.5 else low",
            ),
            Mistake(
                "gave the posterior for the prediction",
                "That is the probability that the stretch is rich. Go on to the next cast.",
                "w",
            ),
            Mistake(
                "gave the MLE",
                "That is the share of bites so far, which ignores what you know of rivers.",
                "h / (h + t)",
            ),
        ],
        quiz=True,
    ),
    Judgement(
        name="news_of_the_next",
        lesson="14",
        title="What does the first say about the next?",
        topic="a posterior over models",
        story="{setting} How does that change the probability that {next}?",
        cases=[
            {
                "setting": (
                    "A crate of melons is from one of two farms, and you do not know which. One "
                    "farm's melons are ripe with probability {high}, and the other's with {low}. "
                    "The first that you cut is ripe."
                ),
                "next": "the next from this crate is ripe",
                "fits": "up",
                "why": (
                    "A ripe melon favours the better farm, and the next melon shares that farm. "
                    "The probability rises."
                ),
            },
            {
                "setting": (
                    "You know that exactly {k} of the {n} chocolates in a box have a nut. You eat "
                    "one at random, and it has none."
                ),
                "next": "the next from this box has a nut",
                "fits": "up",
                "why": (
                    "There is no model to learn about, but the {k} nuts are now among fewer "
                    "chocolates. The probability rises."
                ),
            },
            {
                "setting": (
                    "A box of matches is either dry, when each lights with probability {high}, or "
                    "damp, when each lights with {low}. You do not know which. The first match "
                    "fails."
                ),
                "next": "the next from this box lights",
                "fits": "down",
                "why": (
                    "A failure favours a damp box, and the next match shares that box. The "
                    "probability falls."
                ),
            },
            {
                "setting": (
                    "You know that exactly {k} of the {n} crackers in a box hold a whistle. You "
                    "pull one at random, and it holds a whistle."
                ),
                "next": "the next from this box holds one",
                "fits": "down",
                "why": (
                    "There is no model to learn about, but one of the {k} whistles has gone. The "
                    "probability falls."
                ),
            },
            {
                "setting": (
                    "You know for certain that a prize wheel pays out with probability {low}, "
                    "independently on each spin. It has just failed to pay {k} times running."
                ),
                "next": "the next spin pays",
                "fits": "same",
                "why": (
                    "The model is known, so there is nothing to learn, and the wheel has no "
                    "memory. The probability stays as it was."
                ),
            },
            {
                "setting": (
                    "Each crate of melons comes from one of two farms, by its own toss of a fair "
                    "coin. One farm's melons are ripe with probability {high}, and the other's "
                    "with {low}. A melon from the first crate is ripe."
                ),
                "next": "one from the second crate is ripe",
                "fits": "same",
                "why": (
                    "You have learnt about the first crate's farm, and the second crate does not "
                    "share it. The probability stays as it was."
                ),
            },
        ],
        numbers={
            "high": span(0.8, 0.95, 0.05),
            "low": span(0.2, 0.45, 0.05),
            "k": range(3, 7),
            "n": [10, 12, 16],
        },
        options={
            "up": Option(
                "It raises it.",
                "For that, what you saw must suggest that the next comes from a better source, or "
                "must take a failure out of a fixed stock. It does neither.",
            ),
            "down": Option(
                "It lowers it.",
                "For that, what you saw must suggest that the next comes from a worse source, or "
                "must take a success out of a fixed stock. It does neither.",
            ),
            "same": Option(
                "It leaves it as it was.",
                "That needs the two to be independent, given only what you know. Here both come "
                "from one source, and you now know more about what it holds.",
            ),
        },
        right="fits",
        working=[
            "Ask whether there is an unknown model that both share. If so, the first is evidence "
            "about it.",
            "Ask too whether the first has changed what is left.",
            "{why}",
        ],
    ),
]
