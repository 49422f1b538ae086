"""Judgement problems for lesson 34."""

import numpy as np

from bayes_course.exercises.judgements import Judgement, Option
from coursekit.figures import Panel, Points


def orchard(within: float, gap: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Heights and crops, with a row for each variety. The second is taller, and `gap` heavier."""
    rng = np.random.default_rng(seed)
    above_own_mean = rng.uniform(-0.8, 0.8, (2, 30))
    crops = 40 + np.array([[0], [gap]]) + within * above_own_mean + rng.normal(0, 1.6, (2, 30))
    return np.array([[3], [5]]) + above_own_mean, crops


def plain_slopes(within: float, gap: float, seed: int) -> str | None:
    heights, crops = orchard(within, gap, seed)
    alone = np.polyfit(heights.ravel(), crops.ravel(), 1)[0]
    held = np.mean([np.polyfit(x, y, 1)[0] for x, y in zip(heights, crops, strict=True)])
    if abs(alone) < 0.25:
        return "hidden" if held > 4 else None
    if alone < 3:
        return None
    if abs(held) < 0.25:
        return "vanishes"
    return "reverses" if held < -4 else "stays" if abs(held - alone) < 0.4 else None


def orchard_figure(within: float, gap: float, seed: int) -> list[Panel]:
    heights, crops = orchard(within, gap, seed)
    marks = [Points(crops[n], heights[n], name) for n, name in enumerate(["russet", "pippin"])]
    return [Panel(marks, xlabel="height, in metres", ylabel="crop, in kilograms")]


PROBLEMS = [
    Judgement(
        name="slope_as_a_cause",
        lesson="34",
        title="Is the slope an effect?",
        topic="regression",
        story=(
            "{setting} The slope's posterior is narrow. Can it be read as the whole effect of "
            "changing {predictor}?"
        ),
        cases=[
            {"verdict": verdict, "predictor": predictor, "setting": setting, "why": why}
            for verdict, predictor, setting, why in [
                (
                    "yes",
                    "the dose",
                    "A grower rolls a die to set the dose of compost for each of {n} beds, whose "
                    "soils differ a good deal. She regresses the crop on the dose alone.",
                    "The die set the dose, so the soil cannot go with it, except by luck.",
                ),
                (
                    "yes",
                    "the hours of tutoring",
                    "A school draws lots to give {n} pupils more or fewer hours of tutoring, and "
                    "all attend. It regresses their marks on the hours and on last year's marks.",
                    "Lots set the hours. Last year's marks came before, so they are no mediator.",
                ),
                (
                    "yes",
                    "the price",
                    "On each of {n} days, a random number sets a stall's price for lemonade. The "
                    "owner regresses sales on the price, and leaves out the weather.",
                    "The weather affects sales, but not a price that is set at random.",
                ),
                (
                    "confounder",
                    "the number of ashtrays",
                    "A study of {n} people regresses the capacity of their lungs at sixty on the "
                    "number of ashtrays that they had owned at thirty.",
                    "Smoking brings both the ashtrays and the damaged lungs.",
                ),
                (
                    "confounder",
                    "the hours of music",
                    "A survey of {n} school leavers regresses their marks on the hours of private "
                    "music lessons that their parents bought for them at the age of seven.",
                    "A family's means affect both the lessons and the marks.",
                ),
                (
                    "confounder",
                    "the sales of ice cream",
                    "For {n} days spread over a year, a resort regresses the afternoon's cases of "
                    "sunburn on that morning's sales of ice cream.",
                    "Sunshine brings both the ice cream and the sunburn.",
                ),
                (
                    "mediator",
                    "the hours of exercise",
                    "Lots are drawn to set the hours of exercise of {n} volunteers for a year. "
                    "Their blood pressure is regressed on the hours and on their final weight.",
                    "Exercise lowers weight, and what it does by that route is hidden.",
                ),
                (
                    "mediator",
                    "the spending on posters",
                    "A chain picks at random how much each of {n} shops spends on posters. It "
                    "regresses their takings on that, and on how many people then came in.",
                    "Posters work by bringing people in, and what they do by that route is hidden.",
                ),
                (
                    "backwards",
                    "the number of umbrellas",
                    "For {n} days, a student regresses the morning's rainfall on the number of "
                    "open umbrellas that pass his window.",
                    "The rain opens the umbrellas. A regression fits as well either way round.",
                ),
                (
                    "backwards",
                    "the number of cards",
                    "For {n} patients, a hospital regresses the length of the stay on the number "
                    "of get-well cards received, which arrive at the same daily rate for everyone.",
                    "A longer stay collects more cards. A regression fits either way round.",
                ),
            ]
        ],
        numbers={"n": range(120, 361, 20)},
        options={
            "yes": Option(
                "Yes, because of the way in which the predictor was set.",
                "That takes a predictor that was set at random, with nothing that it affects held "
                "fixed. One of those fails here, and a narrow posterior does not make up for it.",
            ),
            "confounder": Option(
                "No: something left out affects both it and the outcome.",
                "A confounder must affect the predictor as well as the outcome, by a route of its "
                "own. See what settles this predictor.",
            ),
            "mediator": Option(
                "No: the model holds fixed a step by which it would act.",
                "That needs a second predictor that is itself affected by the first, and this "
                "model has none.",
            ),
            "backwards": Option(
                "No: it is the outcome that affects the predictor.",
                "This predictor was settled before the outcome came about.",
            ),
        },
        right="verdict",
        working=[
            "No fit can tell you this. Ask what set the predictor, and whether the model holds "
            "fixed anything that comes after it.",
            "{why}",
        ],
    ),
    Judgement(
        name="add_the_indicator",
        lesson="34",
        title="What will the second predictor do?",
        topic="regression",
        story=(
            "The figure shows the heights and crops of 60 apple trees, of two varieties. You "
            "regress the crop on the height alone. Then you add an indicator for the variety. "
            "What happens to the slope for height?"
        ),
        cases=[
            {"change": change, "within": within, "gap": gap, "each": each, "pippins": pippins}
            for change, within, gap, each, pippins in [
                ("stays", 6, 12, "rises", "higher, on the same line as the russets"),
                ("vanishes", 0, 10, "is level", "higher"),
                ("vanishes", 0, 14, "is level", "higher"),
                ("reverses", -6, 12, "falls", "higher"),
                ("reverses", -6, 16, "falls", "higher"),
                ("hidden", 6, -2.5, "rises", "a little lower"),
            ]
        ],
        numbers={"seed": range(2000)},
        options={
            "stays": Option(
                "It is positive at first, and stays much the same.",
                "That needs both clouds to lie along one rising line, and they do not.",
            ),
            "vanishes": Option(
                "It is positive at first, and falls to about 0.",
                "The second slope compares trees of one variety, and neither cloud is level.",
            ),
            "reverses": Option(
                "It is positive at first, and turns clearly negative.",
                "The second slope compares trees of one variety, and neither cloud falls.",
            ),
            "hidden": Option(
                "It is about 0 at first, and turns clearly positive.",
                "The first slope ignores the varieties, and a line through all the dots rises.",
            ),
        },
        right="change",
        reference=plain_slopes,
        figure=orchard_figure,
        description="Crop against height, in two clouds. Each cloud {each}. The pippins' cloud is "
        "to the right of the russets', and {pippins}.",
        working=[
            "With height alone, one line goes through all the dots, so it mostly follows the step "
            "from one cloud to the other. The pippins are taller, and their cloud is {pippins}.",
            "With the variety held fixed, the slope is that within a cloud. Each cloud {each}.",
        ],
    ),
]
