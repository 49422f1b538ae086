"""Problems of judgement for lesson 19."""

from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.problems import span

# Each sentence of the report, in two true wordings.
_TRUE_REPORTS = [
    {
        "meaning": "Given the prior and the data, θ is in this range with probability {mass:%}.",
        "tail": "The posterior probability that θ is above {high} is {one_tail:%}.",
        "width": "A 99% interval from the same posterior would be wider.",
        "data": "Four times the data would make the range about half as wide.",
    },
    {
        "meaning": "Someone with a different prior could rightly report a different range.",
        "tail": "The posterior probability that θ is above {low} is {above:%}.",
        "width": "The same posterior's central 50% interval must lie inside this one.",
        "data": "With more data, the range could move as well as shrink.",
    },
]
_FALSE_SENTENCES = [
    (
        "meaning",
        "Whatever θ is, such a range must catch it in {mass:%} of repeated surveys.",
        "That is a confidence interval's promise. A credible interval promises nothing for one "
        "fixed θ.",
    ),
    (
        "meaning",
        "The share in a new sample of ten is in this range with probability {mass:%}.",
        "The interval is about θ. The share in a small sample varies far more.",
    ),
    (
        "tail",
        "The posterior probability that θ is below {low} is {outside:%}.",
        "The {outside:%} outside the interval is shared between two tails.",
    ),
    (
        "tail",
        "The posterior probability that θ is below {high} is {mass:%}.",
        "The lower tail is below {high} too, which makes {above:%}.",
    ),
    (
        "width",
        "A 99% interval from the same posterior would be narrower.",
        "A surer statement needs a wider interval.",
    ),
    (
        "width",
        "The same posterior's central 50% interval would reach beyond this one.",
        "A central interval that holds less of the posterior lies inside this one.",
    ),
    (
        "data",
        "Four times the data would make the range about a quarter as wide.",
        "The spread shrinks with the square root of the data, so the range would be about half as "
        "wide.",
    ),
    (
        "data",
        "With more data, the new range would have to lie inside this one.",
        "New data move the posterior as well as narrowing it, and θ may be outside this range.",
    ),
]

PROBLEMS = [
    Judgement(
        name="interval_report",
        lesson="19",
        title="Find the false sentence",
        topic="intervals",
        story=(
            "From a mild prior and a random sample, a report gives {low} to {high} as the central "
            "{mass:%} credible interval for the share θ of {things}. It goes on to say four "
            "things. Which one is false?"
        ),
        cases=[
            {**report, place: sentence, "false": place, "why": why}
            for report in _TRUE_REPORTS
            for place, sentence, why in _FALSE_SENTENCES
        ],
        numbers={
            "things": [
                "a city's flats that have damp",
                "a river's eels that carry a parasite",
                "a college's students who cycle",
            ],
            "mass": [0.8, 0.9, 0.95],
            "low": span(0.2, 0.45),
            "length": span(0.1, 0.16),
            "high": "low + length",
            "outside": "1 - mass",
            "one_tail": "outside / 2",
            "above": "1 - one_tail",
        },
        options={
            "meaning": Option(
                "{meaning}",
                "That is true. A credible interval is a probability about θ, and rests on a prior "
                "as well as the data.",
            ),
            "tail": Option(
                "{tail}",
                "That is true. A central {mass:%} interval leaves {one_tail:%} in each tail.",
            ),
            "width": Option(
                "{width}",
                "That is true. The more of the posterior a central interval holds, the further it "
                "reaches on both sides.",
            ),
            "data": Option(
                "{data}",
                "That is true. New data can shift the posterior, and its spread shrinks with the "
                "square root of their number.",
            ),
        },
        right="false",
        working=[
            "The interval holds {mass:%} of the posterior for θ, and leaves {one_tail:%} on each "
            "side. Test each sentence against that picture.",
            "{why}",
        ],
    ),
    Judgement(
        name="is_the_shortcut_safe",
        lesson="19",
        title="Is the shortcut safe?",
        story=(
            "Your posterior for the probability θ that {event} is Beta({alpha}, {beta}). Given θ, "
            "tries are independent. You want {wanted}. A colleague works it out as if θ were "
            "exactly the posterior mean. How does her figure compare with the right one, which "
            "averages over the whole posterior?"
        ),
        cases=[
            {
                "wanted": "the probability that the next {k} tries all succeed",
                "f": "θ^{k}",
                "fits": "low",
                "why": "That bends upwards, so by Jensen's inequality her figure is too low.",
            },
            {
                "wanted": "the expected number of tries up to the first success",
                "f": "1/θ",
                "fits": "low",
                "why": "That bends upwards, so by Jensen's inequality her figure is too low.",
            },
            {
                "wanted": "the probability that the next {k} tries all fail",
                "f": "(1 − θ)^{k}",
                "fits": "low",
                "why": "That bends upwards, so by Jensen's inequality her figure is too low.",
            },
            {
                "wanted": "the probability of at least one success in the next {k} tries",
                "f": "1 − (1 − θ)^{k}",
                "fits": "high",
                "why": "That bends downwards, so by Jensen's inequality her figure is too high.",
            },
            {
                "wanted": "the probability of exactly one success in the next two tries",
                "f": "2θ(1 − θ)",
                "fits": "high",
                "why": "That bends downwards, so by Jensen's inequality her figure is too high.",
            },
            {
                "wanted": "the expected number of successes in the next {k} tries",
                "f": "{k}θ",
                "fits": "exact",
                "why": "That is a straight line, so her figure is exact.",
            },
            {
                "wanted": "the probability that the next try fails",
                "f": "1 − θ",
                "fits": "exact",
                "why": "That is a straight line, so her figure is exact.",
            },
        ],
        numbers={
            "event": [
                "an old lawnmower starts at a pull",
                "a falcon's dive ends in a catch",
                "a skater lands a new jump",
            ],
            "alpha": range(2, 6),
            "beta": range(3, 8),
            "k": [2, 3, 4],
        },
        options={
            "low": Option(
                "It is too low.",
                "The shortcut falls short when the quantity bends upwards as θ varies, like a "
                "bowl. {f} does not.",
            ),
            "high": Option(
                "It is too high.",
                "The shortcut overshoots when the quantity bends downwards as θ varies, like a "
                "dome. {f} does not.",
            ),
            "exact": Option(
                "It is exactly right.",
                "The shortcut is exact for a straight line in θ, and {f} is curved.",
            ),
        },
        right="fits",
        working=[
            "Write what you want as a function of a known θ, and see which way it bends.",
            "Here it is {f}.",
            "{why}",
        ],
    ),
]
