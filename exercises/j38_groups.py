"""Judgement problems for lesson 38."""

from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.problems import span

TRUE_OF_THE_YARDS = {
    "pull": "Dock's estimate is pulled further towards {m} than Quay's is.",
    "same": "The model lets the yards' true rates differ from one another.",
    "new": "A new yard's rate is more in doubt than the population's mean is.",
    "spread": "With a smaller spread in the population, both estimates would be nearer {m}.",
}

PROBLEMS = [
    Judgement(
        name="how_to_pool",
        lesson="38",
        title="How should they be pooled?",
        topic="partial pooling",
        story=(
            "{setting} You want a rate for each. What is the simplest model that uses all that "
            "you know?"
        ),
        cases=[
            {"model": model, "setting": setting, "why": why}
            for model, setting, why in [
                (
                    "complete",
                    "One sealed source of radiation, which lasts for millennia, is counted by one "
                    "steady detector in {n} separate spells of a minute.",
                    "Nothing differs from spell to spell, so all the differences are luck.",
                ),
                (
                    "complete",
                    "One flask of pond water is stirred well and poured into {n} equal dishes. You "
                    "count the algae in a drop from each, straight away.",
                    "The dishes hold the same water, so all the differences are luck.",
                ),
                (
                    "partial",
                    "You have a year's complaints about each of {n} taxi drivers. They surely "
                    "differ, but you know them only by their badge numbers.",
                    "They differ, and you cannot tell in advance which is which: they are "
                    "exchangeable.",
                ),
                (
                    "partial",
                    "You count the breakdowns of {n} buses of one make and age, some for a month "
                    "and some, picked by lot, for a year. A few are duds, but nobody knows which.",
                    "Unequal exposures and unknown duds leave the buses exchangeable.",
                ),
                (
                    "known",
                    "You have a year's injuries at each of {n} playgrounds. They surely differ, "
                    "and a list tells you which half have concrete floors and which have rubber.",
                    "The floor tells you in advance which rates to expect higher, so the "
                    "playgrounds are exchangeable only once it is allowed for.",
                ),
                (
                    "known",
                    "You count the leaks in each of {n} equally long water mains. No two are quite "
                    "alike, and the plans show that some were laid in 1900 and the rest in 2010.",
                    "Age tells you in advance which rates to expect higher, so the mains are "
                    "exchangeable only once it is allowed for.",
                ),
                (
                    "none",
                    "You have three long records: a town's births, a volcano's eruptions and a "
                    "typist's slips.",
                    "These are not of one kind, and none says anything about another.",
                ),
                (
                    "none",
                    "You have three long records: a bakery's orders, a telescope's comets and a "
                    "striker's goals.",
                    "These are not of one kind, and none says anything about another.",
                ),
            ]
        ],
        numbers={"n": range(16, 41, 2)},
        options={
            "complete": Option(
                "One and the same rate for every one of them.",
                "Complete pooling takes every difference for luck, and these true rates differ.",
            ),
            "partial": Option(
                "A rate for each, all drawn from one population.",
                "That is for rates that differ, when nothing tells you in advance which will be "
                "the higher. One of those fails here.",
            ),
            "known": Option(
                "A rate for each, from a population with a predictor.",
                "That is for things of one kind, with a recorded fact that sorts the higher rates "
                "from the lower. The story has no such fact.",
            ),
            "none": Option(
                "A rate for each, with unconnected priors.",
                "No pooling says that the others teach you nothing about any one. These are all of "
                "one kind, so they do.",
            ),
        },
        right="model",
        working=[
            "Ask whether the true rates can differ, whether one tells you anything about another, "
            "and whether you would care if the labels were shuffled.",
            "{why}",
        ],
    ),
    Judgement(
        name="shipyards_report",
        lesson="38",
        title="A report on shipyards",
        topic="partial pooling",
        story=(
            "An insurer fits a hierarchical model to the fires in {n} shipyards. The population's "
            "mean is about {m} fires a year. The two worst records are Dock's, with {few} fires in "
            "2 years, and Quay's, with {many} in {years} years. One sentence of its report is "
            "false. Which?"
        ),
        cases=[
            TRUE_OF_THE_YARDS | {"false": part, part: sentence, "why": why}
            for part, sentence, why in [
                (
                    "pull",
                    "Quay's estimate is pulled further towards {m} than Dock's is.",
                    "a long record has more weight of its own, and is pulled less",
                ),
                (
                    "pull",
                    "Dock and Quay get the same estimate, as both average {own} a year.",
                    "a short record is pulled further than a long one",
                ),
                (
                    "same",
                    "The model calls the yards exchangeable, so their true rates are equal.",
                    "exchangeable rates may differ, as long as you cannot say in advance how",
                ),
                (
                    "same",
                    "The other yards' fires have no bearing on the estimate for Dock.",
                    "the other yards tell us the population, which is Dock's prior",
                ),
                (
                    "new",
                    "A new yard's rate is known just as well as the population's mean is.",
                    "a new yard also strays from the mean, by the population's spread",
                ),
                (
                    "new",
                    "The model can say nothing of a new yard, until it has a record.",
                    "a new yard's rate is a draw from the population",
                ),
                (
                    "spread",
                    "With a larger spread in the population, both estimates would be nearer {m}.",
                    "a larger spread makes the population a weaker prior, which pulls less",
                ),
                (
                    "spread",
                    "With no spread in the population, both estimates would be {own} a year.",
                    "a spread of 0 is complete pooling, which gives every yard the mean",
                ),
            ]
        ],
        numbers={
            "n": range(12, 31),
            "m": span(1.5, 2.5, 0.1),
            "own": [4, 5],
            "years": range(10, 21),
            "few": "2 * own",
            "many": "years * own",
        },
        options={
            "pull": Option("{pull}", "That is true. The shorter record has less weight."),
            "same": Option("{same}", "That is true. Each yard has a rate of its own."),
            "new": Option("{new}", "That is true. A new yard also strays from that mean."),
            "spread": Option("{spread}", "That is true. A narrow population is a strong prior."),
        },
        right="false",
        working=[
            "Both records come to {own} fires a year. Each estimate is a weighted average of that "
            "and the population's {m}, where the weights are the years that each is worth.",
            "The false sentence forgets that {why}.",
        ],
    ),
]
