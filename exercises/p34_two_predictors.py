"""Problems with drawn numbers for lesson 34."""

import numpy as np

import solutions_lib as lib
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="two_used_cars",
        lesson="34",
        title="Two used cars",
        story=(
            "In a regression for the prices of used cars, the mean falls by {per_year} euros for "
            "each year of age, and by {per_distance} euros for each thousand kilometres driven. "
            "Each slope holds the other predictor fixed. One car is {years} years older than "
            "another, and has been driven {distance} thousand kilometres less. How many euros "
            "lower is the older car's expected price?"
        ),
        numbers={
            "per_year": range(600, 1201, 50),
            "per_distance": range(30, 71, 5),
            "years": range(2, 6),
            "distance": range(10, 41, 5),
        },
        only_if="answer > 0",
        reference=lambda per_year, per_distance, years, distance: lib.mean_difference(
            [[-per_year, -per_distance]], [0, distance], [years, 0]
        )[0],
        working=[
            "Its age takes off `for_age = per_year * years`.",
            "Its shorter distance gives back `for_distance = per_distance * distance`.",
            "The intercept is the same for both, so `answer = for_age - for_distance`.",
        ],
        mistakes=[
            Mistake(
                "held the other predictor fixed",
                "That compares cars that have been driven equally far. These have not.",
                "for_age",
            ),
            Mistake(
                "lost the direction of a difference",
                "The older car has been driven less, which counts in its favour.",
                "for_age + for_distance",
            ),
        ],
        decimals=0,
        probability=False,
    ),
    Problem(
        name="coffee_and_smoking",
        lesson="34",
        title="Is it the coffee?",
        topic="regression",
        story=(
            "A survey regresses resting pulse on two indicators. With the other held fixed, "
            "drinking coffee goes with {coffee} more beats a minute, and smoking with {smoking} "
            "more. Of the coffee drinkers {with_coffee:%} smoke, and of the rest {without:%} do. "
            "What slope would coffee have in a regression that left smoking out?"
        ),
        numbers={
            "coffee": span(0.4, 1.6, 0.2),
            "smoking": range(4, 9),
            "with_coffee": span(0.25, 0.45, 0.05),
            "without": span(0.05, 0.15, 0.05),
        },
        reference=lambda coffee, smoking, with_coffee, without: np.diff(
            lib.regression_means(70, [coffee, smoking], [[0, without], [1, with_coffee]])
        )[0],
        working=[
            "With coffee, the share of smokers is higher by `extra = with_coffee - without`.",
            "That brings `borrowed = extra * smoking` beats by way of smoking.",
            "Coffee's one slope holds both parts: `answer = coffee + borrowed`.",
        ],
        mistakes=[
            Mistake(
                "thought that a slope is the same in every model",
                "That holds smoking fixed. Without it, coffee also stands in for smoking.",
                "coffee",
            ),
            Mistake(
                "forgot the smokers in the other group",
                "Some of the rest smoke too. Only the difference between the shares counts.",
                "coffee + with_coffee * smoking",
            ),
            Mistake(
                "added the two slopes",
                "That would be right if all coffee drinkers smoked, and nobody else did.",
                "coffee + smoking",
            ),
        ],
        decimals=2,
        probability=False,
    ),
    Problem(
        name="what_to_hold_fixed",
        lesson="34",
        title="What would the fertiliser do?",
        story=(
            "Coin tosses decide which tomato plants get a fertiliser. It raises their mean number "
            "of flowers by {flowers}. In a regression of the crop on both, the fertiliser's slope "
            "is {direct} grams, and each flower's is {per_flower} grams. By how many grams does "
            "giving the fertiliser raise the mean crop?"
        ),
        numbers={
            "flowers": range(3, 10),
            "direct": range(20, 121, 10),
            "per_flower": range(35, 76, 5),
        },
        reference=lambda flowers, direct, per_flower: lib.mean_difference(
            [[direct, per_flower]], [1, flowers], [0, 0]
        )[0],
        working=[
            "The flowers come after the fertiliser, so they are a mediator, and must be left free.",
            "By way of the flowers it brings `through = flowers * per_flower`.",
            "Its own slope is the rest: `answer = direct + through`.",
        ],
        mistakes=[
            Mistake(
                "held a mediator fixed",
                "That compares plants with equally many flowers, and hides what passes through "
                "them.",
                "direct",
            ),
            Mistake(
                "left out the direct part",
                "That is the part that comes by way of the flowers. The fertiliser has a slope "
                "of its own too.",
                "through",
            ),
        ],
        decimals=0,
        probability=False,
    ),
    Problem(
        name="quiz_sea_view",
        lesson="34",
        title="What goes with a sea view?",
        story=(
            "A resort's rooms with a sea view cost {gap} euros a night more than the rest, on "
            "average. They also average {with_view} square metres, against {without} for the rest. "
            "In a regression of the price on the area and an indicator for the view, the area's "
            "slope is {slope} euros a square metre. By that regression, how many euros more does a "
            "room of {small} square metres with a view cost than one of {large} with none?"
        ),
        numbers={
            "gap": range(55, 96),
            "with_view": range(30, 37),
            "without": range(21, 27),
            "slope": span(1.6, 3.4, 0.2),
            "small": range(22, 27),
            "large": range(28, 34),
        },
        only_if="answer > 3",
        reference=lambda gap, with_view, without, slope, small, large: (
            gap + lib.mean_difference([[slope]], [small - with_view], [large - without])[0]
        ),
        working=[
            "Part of the average gap goes with the larger rooms: "
            "`by_area = slope * (with_view - without)`.",
            "The rest is the view's slope, with the area held fixed: `view = gap - by_area`.",
            "This room with a view is the smaller one: `answer = view - slope * (large - small)`.",
        ],
        mistakes=[
            Mistake(
                "thought that a slope is the same in every model",
                "The average gap is not the view's slope in this regression. Part of it goes with "
                "the area.",
                "gap - slope * (large - small)",
            ),
            Mistake(
                "held the other predictor fixed",
                "That compares rooms of the same area. These two differ.",
                "view",
            ),
            Mistake(
                "lost the direction of a difference",
                "The room with the view is the smaller, which counts against it.",
                "view + slope * (large - small)",
            ),
        ],
        decimals=1,
        probability=False,
        quiz=True,
    ),
]
