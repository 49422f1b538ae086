"""Problems with drawn numbers for lesson 33."""

import math

import numpy as np

import solutions_lib as lib
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="two_lines_for_a_seedling",
        lesson="33",
        title="Fast or slow?",
        topic="regression",
        story=(
            "A seedling's measured height in millimetres is Normal(a + b x, {sigma}), where x is "
            "the day and the second number is a standard deviation. You know that a = {a}. The "
            "slope b is {slow} for one variety and {fast} for another, and you think them equally "
            "probable. You measure {first} mm on day 2, and {second} mm on day 5. What is the "
            "probability that it is the faster variety?"
        ),
        numbers={
            "sigma": [3, 4, 5],
            "a": range(20, 41, 5),
            "slow": [2, 3, 4],
            "fast": "slow + 1",
            "first": range(22, 53),
            "second": range(30, 68),
        },
        only_if="0.05 < answer < 0.95 and max(slow_squares, fast_squares) < 5 * sigma**2 "
        "and a < first < second",
        reference=lambda sigma, a, slow, fast, first, second: lib.normalize(
            np.exp(lib.line_log_likelihood(a, [slow, fast], sigma, [2, 5], [first, second]))
        )[1],
        working=[
            "Square the slow line's residuals, and add: "
            "`slow_squares = (first - a - 2 * slow)**2 + (second - a - 5 * slow)**2`.",
            "And the fast line's: "
            "`fast_squares = (first - a - 2 * fast)**2 + (second - a - 5 * fast)**2`.",
            "The likelihood ratio, fast to slow, is "
            "`ratio = exp((slow_squares - fast_squares) / (2 * sigma**2))`.",
            "The priors are equal, so `answer = ratio / (1 + ratio)`.",
        ],
        mistakes=[
            Mistake(
                "favoured the larger residuals",
                "That is the slower variety's probability. Smaller residuals mean a likelier line.",
                "1 - answer",
            ),
            Mistake(
                "took sigma for the variance",
                "The exponent's divisor is twice the square of the standard deviation.",
                "1 / (1 + exp((fast_squares - slow_squares) / (2 * sigma)))",
            ),
        ],
    ),
    Problem(
        name="one_hot_day",
        lesson="33",
        title="One hot day",
        topic="regression",
        story=(
            "A kiosk's sales of ice cream in a day are Normal about the line a + b x, with a "
            "standard deviation of {sigma}. Here x is the temperature less 20 degrees. In the "
            "posterior, a and b are independent, with standard deviations of {sd_a} and {sd_b}. "
            "Tomorrow will be {degrees} degrees. What is the standard deviation of the prediction "
            "for tomorrow's sales?"
        ),
        numbers={
            "sigma": range(10, 21),
            "sd_a": range(2, 6),
            "sd_b": span(0.6, 1.5, 0.1),
            "degrees": range(26, 35),
        },
        reference=lambda sigma, sd_a, sd_b, degrees: math.hypot(sigma, sd_a, sd_b * (degrees - 20)),
        working=[
            "The slope's error is multiplied by x: `from_slope = sd_b * (degrees - 20)`.",
            "Variances add, so the line's height has the variance "
            "`line = sd_a**2 + from_slope**2`.",
            "One day also strays from the line: `answer = sqrt(line + sigma**2)`.",
        ],
        mistakes=[
            Mistake(
                "answered for the mean",
                "That is the doubt about the average of such days. One day also strays from it.",
                "sqrt(line)",
            ),
            Mistake(
                "added standard deviations",
                "For independent sources of doubt it is the variances that add.",
                "sd_a + from_slope + sigma",
            ),
            Mistake(
                "did not centre the predictor",
                "The slope multiplies the temperature less 20, and not the temperature.",
                "sqrt(sd_a**2 + (sd_b * degrees)**2 + sigma**2)",
            ),
            Mistake(
                "took the line as known",
                "That is only the scatter about the line. The line itself is in doubt too.",
                "sigma",
            ),
        ],
        decimals=1,
        probability=False,
    ),
    Problem(
        name="a_prior_for_the_rent",
        lesson="33",
        title="How wide a prior?",
        story=(
            "You model a flat's monthly rent by a line in its floor area, and want a Normal prior "
            "with mean 0 for the slope, in euros a square metre. You are 95% sure that the average "
            "rents of flats of {small} and {large} square metres differ by less than {gap} euros, "
            "one way or the other. Take 95% to lie within two standard deviations. What standard "
            "deviation should the slope's prior have?"
        ),
        numbers={
            "small": range(30, 56, 5),
            "large": range(80, 121, 10),
            "gap": range(800, 2001, 100),
        },
        only_if="steepest < 35",
        reference=lambda small, large, gap: np.polyfit([small, large], [0, gap], 1)[0] / 2,
        working=[
            "The intercept cancels in a difference, so the steepest plausible slope is "
            "`steepest = gap / (large - small)`.",
            "That is two standard deviations from 0: `answer = steepest / 2`.",
        ],
        mistakes=[
            Mistake(
                "took the limit for one standard deviation",
                "That is the steepest plausible slope, which is two standard deviations out.",
                "steepest",
            ),
            Mistake(
                "gave a prior for the difference",
                "That is in euros. A slope is in euros for each square metre of difference.",
                "gap / 2",
            ),
            Mistake(
                "measured from an area of 0",
                "The gap in rent goes with the gap between the two areas.",
                "gap / large / 2",
            ),
        ],
        decimals=1,
        probability=False,
    ),
]
