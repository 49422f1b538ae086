"""Judgement problems for lesson 33."""

import numpy as np

from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.problems import span
from coursekit.figures import Line, Panel, Points, Rule

# Where the predictor was measured, from its lowest value to its highest.
ALONG = np.linspace(-1, 1, 80)


def residuals(bend: float, fan: float, wild: int, seed: int) -> np.ndarray:
    rng = np.random.default_rng(seed)
    y = bend * ALONG**2 + rng.normal(0, 1 + fan * ALONG)
    y[[17, 41, 66][:wild]] = rng.choice([-8, -7, 7, 8], wild)
    return y - np.polyval(np.polyfit(ALONG, y, 1), ALONG)


def plain_residuals(fault: str, bend: float, fan: float, wild: int, seed: int) -> str | None:
    """The fault, if these residuals show it strongly and show no other."""
    left_over = residuals(bend, fan, wild, seed)
    curve = np.polyval(np.polyfit(ALONG, left_over, 2), ALONG)
    scatter = left_over - curve
    ends = [np.median(abs(end)) for end in (scatter[:25], scatter[-25:])]
    bent, fanned = curve.var() / left_over.var(), max(ends) / min(ends)
    furthest = abs(scatter).max() / scatter.std()
    is_plain = {
        "bend": bent > 0.5 and fanned < 1.5 and furthest < 3,
        "fan": bent < 0.02 and fanned > 3.5 and furthest < 3,
        "wild": bent < 0.02 and fanned < 1.5 and furthest > 4,
        "none": bent < 0.01 and fanned < 1.25 and furthest < 2.7,
    }
    return fault if is_plain[fault] else None


def residual_figure(bend: float, fan: float, wild: int, seed: int) -> list[Panel]:
    dots = Points(residuals(bend, fan, wild, seed), 70 + 30 * ALONG)
    return [Panel([dots, Rule(y=0)], xlabel="age, in years", ylabel="residual, in metres")]


def prior_lines(centre: float, slope_sd: float, seed: int) -> np.ndarray:
    """Twelve lines' heights at 4 and at 10 hours."""
    rng = np.random.default_rng(seed)
    return rng.normal(centre, 8, (12, 1)) + rng.normal(0, slope_sd, (12, 1)) * [-3, 3]


def plain_lines(cure: str, centre: float, slope_sd: float, seed: int) -> str | None:
    ends = prior_lines(centre, slope_sd, seed)
    outside, rises = np.mean((ends < 30) | (ends > 90)), ends[:, 1] - ends[:, 0]
    is_plain = {
        "narrow": outside > 0.6,
        "widen": outside == 0 and abs(rises).max() < 2,
        "move": outside > 0.6 and 15 < abs(rises).max() < 33,
        "keep": outside == 0 and -33 < rises.min() < -20 and 20 < rises.max() < 33,
    }
    return cure if is_plain[cure] else None


def prior_figure(centre: float, slope_sd: float, seed: int) -> list[Panel]:
    lines = [Line(ends, [4, 10]) for ends in prior_lines(centre, slope_sd, seed)]
    return [Panel(lines, xlabel="hours of sleep", ylabel="average mark")]


TRUE_OF_THE_CALVES = {
    "slope": "Calves that are one week older are on average about {b} kg heavier.",
    "one": "One calf of 20 weeks is very likely to be within {two_sigma} kg of {a} kg.",
    "more": "More data would narrow the band for the mean, but barely the band for one calf.",
    "beyond": "The data cannot tell us whether the line still holds at {old} weeks.",
}

PROBLEMS = [
    Judgement(
        name="what_the_residuals_say",
        lesson="33",
        title="What do the residuals say?",
        topic="regression",
        story=(
            "A forester fits a linear regression of the heights of 80 {trees} on their ages, with "
            "Normal scatter and one σ. The figure shows each tree's residual. What does it say "
            "about her model?"
        ),
        cases=[
            {"fault": fault, "bend": bend, "fan": fan, "wild": wild, "seen": seen}
            for fault, bend, fan, wild, seen in [
                ("bend", -5, 0, 0, "are below 0 at both ends, and above it in the middle"),
                ("bend", 5, 0, 0, "are above 0 at both ends, and below it in the middle"),
                ("fan", 0, 0.9, 0, "hug 0 on the left, and spread ever wider to the right"),
                ("fan", 0, -0.9, 0, "spread widely on the left, and close in on 0 to the right"),
                ("wild", 0, 0, 2, "form an even band about 0, but for two far outside it"),
                ("wild", 0, 0, 3, "form an even band about 0, but for three far outside it"),
                ("none", 0, 0, 0, "form an even band about 0, from end to end"),
            ]
        ],
        numbers={"trees": ["oaks", "pines", "beeches"], "seed": range(3000)},
        options={
            "bend": Option(
                "The mean height does not follow a straight line.",
                "Then whole stretches of the residuals would lie on one side of 0. These are "
                "centred on 0 at every age.",
            ),
            "fan": Option(
                "One σ will not do for both young trees and old.",
                "Then the band of dots would be much thicker at one end. It is about as thick at "
                "both.",
            ),
            "wild": Option(
                "A few trees stray much too far for a Normal.",
                "Then a few dots would stand far apart from all their neighbours, and none does.",
            ),
            "none": Option(
                "Nothing here speaks against the model as it is.",
                "The model expects a level band of even thickness, with no dot far outside it. "
                "These dots depart from that by more than luck.",
            ),
        },
        right="fault",
        reference=plain_residuals,
        figure=residual_figure,
        description="Residuals against age. The dots {seen}.",
        working=[
            "By the model, every residual is drawn from the same Normal about 0, whatever the age. "
            "So look at the band's middle, at its thickness, and at what lies outside it.",
            "These dots {seen}.",
        ],
    ),
    Judgement(
        name="judge_the_prior_lines",
        lesson="33",
        title="A prior, seen as lines",
        story=(
            "A teacher will regress pupils' {subject} marks on x, their hours of sleep minus 7. "
            "She is sure that the average mark is between 30 and 90 for any amount of sleep from 4 "
            "to 10 hours. Over that range it might stay level, or rise or fall by as much as 30 "
            "marks or so. The figure shows 12 lines drawn from her prior. What should she do?"
        ),
        cases=[
            {"cure": cure, "centre": centre, "slope_sd": slope_sd, "seen": seen}
            for cure, centre, slope_sd, seen in [
                ("narrow", 60, 25, "pass near 60 at 7 hours, and most end far outside 30 to 90"),
                ("narrow", 60, 60, "pass near 60 at 7 hours, and most end far outside 30 to 90"),
                ("widen", 60, 0.05, "lie between 30 and 90, and are all as good as level"),
                ("widen", 60, 0.1, "lie between 30 and 90, and are all as good as level"),
                ("move", 15, 2.5, "have moderate slopes of both signs, and centre on 15"),
                ("move", 105, 2.5, "have moderate slopes of both signs, and centre on 105"),
                ("keep", 60, 2.5, "lie between 30 and 90, and some rise or fall by over 20"),
            ]
        ],
        numbers={"subject": ["history", "chemistry", "French"], "seed": range(1000)},
        options={
            "narrow": Option(
                "Make the slope's prior much narrower.",
                "These lines are no steeper than she thinks possible.",
            ),
            "widen": Option(
                "Make the slope's prior much wider.",
                "The prior already has lines that rise or fall by a good many marks.",
            ),
            "move": Option(
                "Move the centre of the intercept's prior.",
                "The intercept is a line's height at 7 hours, and there these centre near 60.",
            ),
            "keep": Option(
                "Keep both of the priors as they are.",
                "The lines should stay among the averages that she thinks possible, and include "
                "both level and sloping ones. These do not do both.",
            ),
        },
        right="cure",
        reference=plain_lines,
        figure=prior_figure,
        description="Twelve lines of the average mark, from 4 to 10 hours. They {seen}.",
        working=[
            "Read the scale. The heights at 7 hours show the intercept's prior, and the rise from "
            "end to end shows the slope's. Compare each with what she believes.",
            "These lines {seen}.",
        ],
    ),
    Judgement(
        name="calves_report",
        lesson="33",
        title="A report on calves",
        topic="regression",
        story=(
            "A farmer weighs 100 calves, aged 10 to 30 weeks. She regresses their weight in "
            "kilograms on x, their age minus 20 weeks. The intercept is {a} and the slope is {b}, "
            "with posterior standard deviations of {sd_a} and {sd_b}. The scatter σ is about "
            "{sigma}. Her checks pass. One sentence of her report is false. Which?"
        ),
        cases=[
            TRUE_OF_THE_CALVES | {"false": part, part: sentence, "why": why}
            for part, sentence, why in [
                (
                    "slope",
                    "Of any two calves a week apart in age, the older is about {b} kg heavier.",
                    "a slope compares averages, and single calves stray by far more than {b} kg",
                ),
                (
                    "slope",
                    "By the line, the average calf weighs about {a} kg when it is born.",
                    "the predictor is centred, so the intercept is the mean at 20 weeks",
                ),
                (
                    "one",
                    "One calf of 20 weeks is very likely to be within {two_sd} kg of {a} kg.",
                    "one calf strays from the line by σ, on top of the doubt about the line",
                ),
                (
                    "one",
                    "The mean weight at 20 weeks could well be {sigma} kg above or below {a} kg.",
                    "σ is the scatter of single calves, and their mean is known far better",
                ),
                (
                    "more",
                    "Enough data would shrink both bands, for the mean and for one calf, to "
                    "nothing.",
                    "the band for one calf holds σ, which more data do not wear away",
                ),
                (
                    "more",
                    "The band for the mean is equally wide at every age, since σ is.",
                    "an error in the slope grows with distance, so that band flares at its ends",
                ),
                (
                    "beyond",
                    "As the checks pass, we can rely on the line for animals of {old} weeks.",
                    "the checks test the line only at the ages in the data",
                ),
                (
                    "beyond",
                    "At {old} weeks the band is wider, which allows for growth levelling off.",
                    "neither band allows for the line being the wrong shape",
                ),
            ]
        ],
        numbers={
            "a": range(140, 171),
            "b": span(4.5, 6.5, 0.1),
            "sigma": [12, 15, 18],
            "sd_a": "sigma / 10",
            "sd_b": "sigma / 60",
            "old": [100, 120, 150],
        },
        options={
            "slope": Option("{slope}", "That is true. A slope is a difference between means."),
            "one": Option("{one}", "That is true. About 95% of calves lie within 2σ of the line."),
            "more": Option("{more}", "That is true. Data wear away doubt about the line, not σ."),
            "beyond": Option("{beyond}", "That is true. No calf in the data is near that age."),
        },
        right="false",
        working=[
            "Keep the two kinds of doubt apart. At 20 weeks, the mean is known to within about "
            "`two_sd = 2 * sd_a` kg, and one calf to within about `two_sigma = 2 * sigma`.",
            "The false sentence forgets that {why}.",
        ],
    ),
]
