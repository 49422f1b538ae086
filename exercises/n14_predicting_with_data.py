"""Predicting by averaging over the posterior: the next card, card by card, and runs of cards."""

import numpy as np
from scipy import special

import solutions_lib as lib
from bayes_course.exercises import draws
from bayes_course.exercises.kinds import Arguments, Choice, Function, Mistake, Number
from coursekit.data import WLAN_PRIOR, WLAN_THETAS

from .n12_priors_over_models import models
from .n13_posterior_over_models import (
    EXAMPLES,
    LARGE_EDGES,
    SMALL_EDGES,
    models_and_counts,
    with_both_ends,
)

TWO_LINES = [0.5, 0.9], [0.25, 0.75]
CARRIER_OR_NOT = [0.5, 1.0], [0.5, 0.5]  # heads is a healthy son
DEAD_BATTERIES = [0.6, 0.02], [0.05, 0.95]  # heads is a dead battery


def models_and_cards(rng: np.random.Generator) -> Arguments:
    return *models(rng), rng.integers(0, 2, draws.count(rng, 2, 12))


prediction_after_aab = Number(
    name="prediction_after_aab",
    answer=lib.grid_predictive(*TWO_LINES, 2, 1),
    mistakes=[
        Mistake(
            "predicted from the prior",
            "That was the prediction before any card was tried. The weights have changed since.",
            lib.average_prediction(*TWO_LINES),
        ),
        Mistake(
            "predicted from the best model",
            "That is what the likelier line predicts. The other line is still quite possible.",
            0.9,
        ),
        Mistake(
            "did not normalise",
            "Your weights are the products of likelihood and prior. Divide them by their total.",
            lib.evidence(*TWO_LINES, 3, 1),
        ),
        Mistake(
            "left out the prior",
            "You weighted the lines by their likelihoods alone. The prior still counts.",
            lib.grid_predictive([0.5, 0.9], [0.5, 0.5], 2, 1),
        ),
    ],
    hints=[
        "Make the same table, with the likelihood of two working cards and one faulty.",
        "Multiply each likelihood by its prior, and divide by the total. Use the results to "
        "weight 0.5 and 0.9.",
    ],
    why="The products are 0.03125 and 0.06075, so the posterior is about 0.34 and 0.66. "
    "The prediction is 0.5 and 0.9 averaged with those weights.",
)

simple_predictive = Function(
    name="simple_predictive",
    reference=lib.grid_predictive,
    examples=EXAMPLES,
    draw=models_and_counts,
    edges=SMALL_EDGES,
    mistakes=[
        Mistake(
            "predicted from the prior",
            "Your prediction takes no notice of the data. Weight the models by their posterior.",
            lambda thetas, prior, heads, tails: thetas @ prior,
        ),
        Mistake(
            "predicted from the best model",
            "You returned the theta of the most probable model. Every model should have its say.",
            lambda thetas, prior, heads, tails: thetas[
                np.argmax(lib.grid_posterior(thetas, prior, heads, tails))
            ],
        ),
        Mistake(
            "did not normalise",
            "Your weights do not sum to 1, so this is the probability of the data and then a "
            "working card. We want it given the data.",
            lambda thetas, prior, heads, tails: lib.evidence(thetas, prior, heads + 1, tails),
        ),
        Mistake(
            "left out the prior",
            "You weighted the models by their likelihoods alone. The prior still counts.",
            lambda thetas, prior, heads, tails: np.average(
                thetas, weights=lib.likelihood(thetas, heads, tails)
            ),
        ),
        Mistake(
            "returned the posterior",
            "Those are the weights of the models. Use them to average what the models predict.",
            lib.grid_posterior,
        ),
    ],
    hints=[
        "Do with arrays what you did by hand: products, then weights, then an average.",
        "Multiply the prior by the likelihoods, scale to sum to 1, and use the result to weight "
        "`thetas`.",
    ],
    why="The data act only through the weights, so the prediction is the mean of theta under the "
    "posterior.",
)

fourth_son_affected = Number(
    name="fourth_son_affected",
    answer=1 - lib.grid_predictive(*CARRIER_OR_NOT, 3, 0),
    mistakes=[
        Mistake(
            "predicted from the prior",
            "That was the risk for her first son. Three healthy sons say something about her.",
            0.25,
        ),
        Mistake(
            "took a model's probability for its prediction",
            "That is the probability that she is a carrier. Even then, a son may be healthy.",
            lib.grid_posterior(*CARRIER_OR_NOT, 3, 0)[0],
        ),
        Mistake(
            "predicted from the best model",
            "She is probably not a carrier, but she may be. Give that model its say.",
            0,
        ),
        Mistake(
            "did not normalise",
            "That is the probability of three healthy sons and then an affected one. The first "
            "three are given.",
            lib.evidence(*CARRIER_OR_NOT, 3, 1),
        ),
    ],
    hints=[
        "There are two models of the mother. How probable are three healthy sons under each?",
        "Find the posterior, and use it to average each model's risk for the next son.",
    ],
    why="Three healthy sons are eight times as probable if she is not a carrier, so she is one "
    "with probability 1/9. The risk to the next son is half of that.",
)

bet_on_next_card = Choice(
    name="bet_on_next_card",
    answer="A",
    mistakes=[
        Mistake(
            "predicted from the best model",
            "The most probable model is still more likely to be wrong than right. "
            "What do the other two say?",
            "B",
        ),
        Mistake(
            "took a model's probability for its prediction",
            "0.4 is the probability of a model. It is not the probability of a working card, "
            "which any of the three can produce.",
            "C",
        ),
        Mistake(
            "thought the model must be known first",
            "You need not know the model. Weight what each one predicts by its probability.",
            "D",
        ),
    ],
    hints=[
        "Imagine 100 boxes with this posterior. How many of them belong to each model?",
        "Take one card from each of those boxes. About how many of the 100 cards work?",
    ],
    why="The average is 0.03 + 0.06 + 0.36 = 0.45. The best model is the largest single "
    "voice, but the two poor models together outweigh it.",
)

cubing_the_prediction = Choice(
    name="cubing_the_prediction",
    answer="C",
    mistakes=[
        Mistake(
            "assumed independence",
            "The cards are independent given the model, but you are not given the model. "
            "Does your prediction stay still from card to card?",
            "A",
        ),
        Mistake(
            "thought uncertainty makes a run less likely",
            "Suppose that the first of the three works. Does your prediction for the second go "
            "up or down?",
            "B",
        ),
        Mistake(
            "added the probabilities of a run",
            "Three times the prediction is more than 1. Adding is for outcomes that exclude each "
            "other, and here all three must happen.",
            "D",
        ),
    ],
    hints=[
        "Try an extreme: a box is all working or all faulty, with equal probability.",
        "For that box, what is the chance that one card works? That three do? Compare the cube.",
    ],
    why="Each working card shifts weight to the better models, which makes the next one likelier "
    "to work. The three factors rise, so their product is more than the cube of the first. "
    "The longer the run, the more it matters that the box might be a good one.",
)

chance_all_work = Function(
    name="chance_all_work",
    reference=lib.chance_all_work,
    examples=[(*TWO_LINES, 2, 1, 3), (*EXAMPLES[1], 2), (WLAN_THETAS, WLAN_PRIOR, 1, 2, 3)],
    draw=lambda rng: (*models_and_counts(rng), draws.count(rng, 2, 8)),
    edges={
        "k = 0": lambda rng: (*models_and_counts(rng), 0),
        "k = 1": lambda rng: (*models_and_counts(rng), 1),
        "thetas of 0 and 1 and no data": lambda rng: (*with_both_ends(rng), 0, 0, 3),
    },
    mistakes=[
        Mistake(
            "raised the one-step prediction to a power",
            "You averaged and then took the power, as if no card told you about the next. "
            "The cards are independent only within one model.",
            lambda thetas, prior, heads, tails, k: (
                np.average(thetas, weights=prior * thetas**heads * (1 - thetas) ** tails) ** k
            ),
        ),
        Mistake(
            "predicted from the prior",
            "You averaged the right thing with the old weights. Use the posterior.",
            lambda thetas, prior, heads, tails, k: np.sum(prior * thetas**k),
        ),
        Mistake(
            "predicted from the best model",
            "That is the chance of the run under the most probable model. Average over them all.",
            lambda thetas, prior, heads, tails, k: (
                thetas[np.argmax(prior * thetas**heads * (1 - thetas) ** tails)] ** k
            ),
        ),
        Mistake(
            "did not normalise",
            "That is the probability of the old cards and the new ones together. "
            "The old ones have already happened, so condition on them.",
            lambda thetas, prior, heads, tails, k: np.sum(
                prior * thetas ** (heads + k) * (1 - thetas) ** tails
            ),
        ),
        Mistake(
            "predicted only the last card of the run",
            "That is the chance of the last card, given that the others worked. "
            "They have to work too.",
            lambda thetas, prior, heads, tails, k: lib.grid_predictive(
                thetas, prior, heads + k - 1, tails
            ),
        ),
        Mistake(
            "raised the weights to the power too",
            "The power belongs to theta alone. A model's weight counts once, however long the run.",
            lambda thetas, prior, heads, tails, k: np.sum(
                (thetas * lib.grid_posterior(thetas, prior, heads, tails)) ** k
            ),
        ),
    ],
    hints=[
        "If you knew theta, what would the answer be? Model averaging works for any event.",
        "Or use the product rule: the first works, then the second given the first, and so on.",
        "For that second way, multiply `k` one-card predictions, with one more head each.",
    ],
    why="Each model gives the run theta to the power k, and the posterior averages those. The "
    "product rule comes to the same, if each card is predicted as if those before it had worked.",
)

a_spare_battery_works = Number(
    name="a_spare_battery_works",
    answer=1 - lib.chance_all_work(*DEAD_BATTERIES, 1, 0, 2),
    mistakes=[
        Mistake(
            "assumed independence",
            "You treated the two spares as independent. They share a pack, so average the chance "
            "that both are dead over the kinds of pack.",
            1 - lib.grid_predictive(*DEAD_BATTERIES, 1, 0) ** 2,
        ),
        Mistake(
            "predicted from the prior",
            "That is the figure for an unopened pack. The dead battery is evidence about this one.",
            1 - lib.chance_all_work(*DEAD_BATTERIES, 0, 0, 2),
        ),
        Mistake(
            "predicted from the best model",
            "That is the figure for a damp pack. Yours may still be a sound one.",
            1 - 0.6**2,
        ),
        Mistake(
            "asked for both in place of at least one",
            "That is the probability that both spares work. One is enough.",
            lib.chance_all_work([0.4, 0.98], [0.05, 0.95], 0, 1, 2),
        ),
        Mistake(
            "gave the probability of the opposite",
            "That is the probability that both spares are dead.",
            lib.chance_all_work(*DEAD_BATTERIES, 1, 0, 2),
        ),
    ],
    hints=[
        "First find how probable each kind of pack is, given one dead battery.",
        "Within each kind, find the chance that the two spares are not both dead. Then average.",
    ],
    why="One dead battery takes the chance of a damp pack from 5% to 61%. Spares from the same "
    "pack tend to fail together, so they protect you less than independent ones would.",
)

card_by_card_predictions = Function(
    name="card_by_card_predictions",
    reference=lib.card_by_card_predictions,
    examples=[(*TWO_LINES, [0, 1, 1]), ([0.2, 0.6, 0.7], [0.5, 0.3, 0.2], [1, 0])],
    draw=models_and_cards,
    edges={
        "no cards": lambda rng: (*models(rng), np.array([], dtype=int)),
        "thetas of 0 and 1": lambda rng: (*with_both_ends(rng), [1, 1, 0, 1]),
    },
    mistakes=[
        Mistake(
            "went back to the prior for each card",
            "Each of your predictions remembers only the latest card. Carry the posterior "
            "forward as the next prior.",
            lambda thetas, prior, cards: (
                [thetas @ prior]
                + [np.average(thetas, weights=prior * (thetas if c else 1 - thetas)) for c in cards]
            ),
        ),
        Mistake(
            "left out the first prediction",
            "Your list starts after the first card. Begin with the prediction from the prior.",
            lambda thetas, prior, cards: [
                np.average(thetas, weights=prior * thetas**h * (1 - thetas) ** (n - h))
                for n, h in enumerate(np.cumsum(cards), 1)
            ],
        ),
        Mistake(
            "left out the last prediction",
            "Your list stops one short. It needs a prediction after the last card too.",
            lambda thetas, prior, cards: lib.card_by_card_predictions(thetas, prior, cards)[:-1],
        ),
        Mistake(
            "did not normalise",
            "Your weights shrink with every card. Scale them to sum to 1 after each update.",
            lambda thetas, prior, cards: [
                thetas @ (prior * thetas**h * (1 - thetas) ** (n - h))
                for n, h in enumerate([0, *np.cumsum(cards)])
            ],
        ),
        Mistake(
            "swapped heads and tails",
            "Your predictions fall after a working card. A 1 has likelihood theta, not 1 - theta.",
            lambda thetas, prior, cards: lib.card_by_card_predictions(thetas, prior, 1 - cards),
        ),
    ],
    hints=[
        "Keep one array of weights, which starts as the prior, and a list of predictions.",
        "One card's likelihood is `thetas` if it works and `1 - thetas` if it does not.",
        "Predict once before the loop. Then for each card: multiply, normalise, predict.",
    ],
    why="The weights hold all that the earlier cards have to say. Each new card adds one factor, "
    "and normalising along the way changes no ratio.",
)

grid_predictive = Function(
    name="grid_predictive",
    reference=lib.grid_predictive,
    examples=EXAMPLES,
    draw=models_and_counts,
    edges=SMALL_EDGES | LARGE_EDGES,
    mistakes=[
        Mistake(
            "predicted from the prior",
            "Your prediction takes no notice of the data. Weight the models by their posterior.",
            lambda thetas, prior, heads, tails: np.sum(thetas * prior),
        ),
        Mistake(
            "predicted from the best model",
            "You returned the theta of the most probable model. Every model should have its say.",
            lambda thetas, prior, heads, tails: thetas[
                np.argmax(prior * thetas**heads * (1 - thetas) ** tails)
            ],
        ),
        Mistake(
            "did not normalise",
            "Your weights do not sum to 1, so this is the probability of the data and then a "
            "working card. We want it given the data.",
            lambda thetas, prior, heads, tails: np.sum(
                thetas * prior * thetas**heads * (1 - thetas) ** tails
            ),
        ),
        Mistake(
            "left out the prior",
            "You weighted the models by their likelihoods alone. The prior still counts.",
            lambda thetas, prior, heads, tails: np.average(
                thetas, weights=thetas**heads * (1 - thetas) ** tails
            ),
        ),
        Mistake(
            "let the likelihoods underflow",
            "Every product underflowed to 0, and 0/0 is nan. Find the posterior from logs, "
            "shifting the largest to 0 first.",
            lambda thetas, prior, heads, tails: (
                thetas @ (products := prior * thetas**heads * (1 - thetas) ** tails) / sum(products)
            ),
        ),
        Mistake(
            "got nan from 0 log 0",
            "A count of 0 times the log of 0 gave nan. That term should be 0, as `xlogy` makes it.",
            lambda thetas, prior, heads, tails: np.dot(
                thetas,
                special.softmax(
                    np.log(prior) + heads * np.log(thetas) + tails * np.log(1 - thetas)
                ),
            ),
        ),
        Mistake(
            "did not normalise the shifted weights",
            "Your largest weight is 1, so together they come to more. Scale them to sum to 1.",
            lambda thetas, prior, heads, tails: (
                thetas @ (after := lib.grid_posterior(thetas, prior, heads, tails)) / after.max()
            ),
        ),
    ],
    hints=[
        "There are two steps, and you have written both before: a posterior, then an average.",
        "The log of each model's product is its log prior plus two `xlogy` terms.",
        "`softmax` turns those logs into the posterior. Use that to average `thetas`.",
    ],
    why="Given the model, the old cards say nothing more about the next one. So the data act only "
    "through the weights, and the prediction is the mean of theta under the posterior.",
)

EXERCISES = [
    prediction_after_aab,
    simple_predictive,
    fourth_son_affected,
    bet_on_next_card,
    cubing_the_prediction,
    chance_all_work,
    a_spare_battery_works,
    card_by_card_predictions,
    grid_predictive,
]
