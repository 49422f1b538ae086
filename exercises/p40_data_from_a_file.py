"""Problems with drawn numbers for lesson 40."""

import numpy as np

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="coded_temperatures",
        lesson="40",
        title="A code in the mean",
        story=(
            "A weather station's file has a noon temperature for each of {n} summer days, and "
            "their mean is {mean} degrees Celsius. Then you read its notes: on {k} of those days "
            "the thermometer failed, and the entry is the code 99. What is the mean of the real "
            "readings?"
        ),
        numbers={"n": range(60, 93), "k": range(3, 9), "mean": span(24, 31, 0.5)},
        only_if="17 < answer < 28",
        reference=lambda n, k, mean: np.linalg.solve([[(n - k) / n]], [mean - 99 * k / n])[0],
        working=[
            "All the entries add up to `total = n * mean`.",
            "Each code put 99 into that, so the real readings add up to `real = total - 99 * k`.",
            "They are fewer than the entries: `answer = real / (n - k)`.",
        ],
        mistakes=[
            Mistake(
                "turned the codes into zeros",
                "That counts each failed day as a reading of 0. Leave those days out of the count.",
                "real / n",
            ),
            Mistake(
                "left the codes in the total",
                "The count is right, but the total still has the codes in it.",
                "total / (n - k)",
            ),
        ],
        decimals=1,
        probability=False,
    ),
    Problem(
        name="lost_to_follow_up",
        lesson="40",
        title="The patients who never came back",
        story=(
            "A clinic treats {n} patients for back pain. A year later, {better} say that they are "
            "better, {gone} cannot be reached, and the rest are no better. The clinic drops those "
            "it could not reach, and advertises the share who are better. By how much, at most, "
            "could that overstate the share among all its patients?"
        ),
        numbers={"n": range(120, 201, 10), "better": range(50, 91), "gone": range(20, 51)},
        only_if="0.5 < advertised < 0.85",
        reference=lambda n, better, gone: (
            lib.mle(better, n - better - gone)
            - lib.share_bounds(np.repeat([0, np.nan, 1], [better, gone, n - better - gone]), 1)[0]
        ),
        working=[
            "The clinic advertises `advertised = better / (n - gone)`.",
            "At worst, none of the missing is better, and the true share is `worst = better / n`.",
            "The difference is `answer = advertised - worst`.",
        ],
        mistakes=[
            Mistake(
                "gave the width of the bounds",
                "That is the distance from the worst case to the best. The advertised share lies "
                "between them.",
                "gone / n",
            ),
            Mistake(
                "took the best case",
                "That is how far it could understate the share. Suppose that none of them is "
                "better.",
                "(better + gone) / n - advertised",
            ),
            Mistake(
                "stopped a step early",
                "That is the lowest possible share. How far above it is the advertised one?",
                "worst",
            ),
        ],
    ),
    Problem(
        name="who_leaves_a_review",
        lesson="40",
        title="Who leaves a review?",
        story=(
            "Of a hotel's reviews, {bad:%} are complaints. An unhappy guest writes a review with "
            "probability {unhappy}, and it is a complaint. A happy guest writes one with "
            "probability {happy}, and it is not. What share of all the guests are unhappy?"
        ),
        numbers={
            "bad": span(0.2, 0.45, 0.05),
            "unhappy": span(0.25, 0.5, 0.05),
            "happy": span(0.04, 0.12),
        },
        reference=lambda bad, unhappy, happy: lib.share_before_nonresponse(bad, unhappy, happy),
        working=[
            "For each review, the number of unhappy guests is `cross = bad / unhappy`.",
            "The number of happy ones is `content = (1 - bad) / happy`.",
            "So the share is `answer = cross / (cross + content)`.",
        ],
        mistakes=[
            Mistake(
                "dropped the silent guests",
                "That is the share among the reviews. Unhappy guests are likelier to write one.",
                "bad",
            ),
            Mistake(
                "multiplied by the chances of writing",
                "That filters the guests a second time. Undo the filter: how many guests does "
                "each review stand for?",
                "bad * unhappy / (bad * unhappy + (1 - bad) * happy)",
            ),
        ],
    ),
    Judgement(
        name="can_the_gaps_be_dropped",
        lesson="40",
        title="Can the gaps be dropped?",
        story="{setting} What should you do about the {k} missing values?",
        cases=[
            {"cure": cure, "setting": setting, "why": why}
            for cure, setting, why in [
                (
                    "drop",
                    "You want the share of {n} blood samples that are low in iron. They were "
                    "shuffled into racks, and a porter dropped one rack before it was tested.",
                    "The accident had nothing to do with the samples. They are missing completely "
                    "at random.",
                ),
                (
                    "drop",
                    "You want the share of {n} apples that are too sour. To save time, the grower "
                    "drew lots for some that would not be tested.",
                    "Lots know nothing of sourness, so these are missing completely at random.",
                ),
                (
                    "groups",
                    "You want the share of a school's {n} pupils who are under 150 cm tall. Every "
                    "age is on file. The nurse ran out of time, and left out some of the youngest "
                    "class, picked by lot.",
                    "The gaps depend on age, which you have. At one age they are like the rest.",
                ),
                (
                    "groups",
                    "You want the share of {n} hours in which a street is too noisy. Each row has "
                    "its time. At night the meter saves its battery by skipping hours at random.",
                    "The gaps depend on the time, which you have. Among the nights they are like "
                    "the rest.",
                ),
                (
                    "bounds",
                    "You want the share of {n} workers who are in debt. You know nothing else "
                    "about them, and suspect that those in debt were the likelier to skip the "
                    "question.",
                    "The gaps depend on the missing answer itself, and you cannot say how much.",
                ),
                (
                    "bounds",
                    "You want the share of {n} smokers who have given up after a course. Some "
                    "never rang back, perhaps from shame, or perhaps as they needed no more help.",
                    "The gaps may depend on the missing answer itself, in either direction.",
                ),
                (
                    "known",
                    "You want the share of {n} trains that arrived on time. The column of delays "
                    "is blank for the trains that were cancelled, and for no others.",
                    "A cancelled train did not arrive on time, so each gap is a no.",
                ),
                (
                    "known",
                    "You want the share of {n} parcels that weigh over 20 kg. The scale leaves a "
                    "blank for a parcel above its limit of 30 kg, and for no other.",
                    "A parcel above 30 kg is above 20, so each gap is a yes.",
                ),
            ]
        ],
        numbers={"n": range(200, 401, 20), "k": range(18, 31)},
        options={
            "drop": Option(
                "Drop them, and take the share among the rest.",
                "That assumes that the missing values are like the others, and the story gives "
                "you reason to doubt it.",
            ),
            "groups": Option(
                "Drop them within groups, and weight each group by its full size.",
                "That needs groups on file, some with more gaps than others, and each with real "
                "values to stand in for its gaps. The story has no such groups.",
            ),
            "bounds": Option(
                "Report the two extremes, since nothing narrower is safe.",
                "That is for when you cannot tell how the gaps differ from the rest. Here you know "
                "how they came about, and can do better.",
            ),
            "known": Option(
                "Count them all on one side, since the gap tells you which.",
                "That needs a cause that settles the answer for every gap. These could fall on "
                "either side.",
            ),
        },
        right="cure",
        working=[
            "Ask what the chance of a gap depends on: nothing that matters, something that you "
            "recorded, or the missing value itself. If the last, does a gap settle the answer?",
            "{why}",
        ],
    ),
]
