"""Problems of judgement for lesson 6."""

from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.problems import span

PROBLEMS = [
    Judgement(
        name="weigh_the_clue",
        lesson="06",
        title="What is the clue worth?",
        topic="Bayes' rule",
        story=(
            "Of {things}, {base:%} are {suspect}. {clue} is found on {hit:%} of those, and on "
            "{false:%} of the rest. You pick one at random, and find that sign on it. What should "
            "you now think of the idea that it is {suspect}?"
        ),
        cases=[
            {"things": "the old wines at a sale", "suspect": "fake", "clue": "A stained label"},
            {
                "things": "the coins in a dealer's tray",
                "suspect": "forged",
                "clue": "A green crust",
            },
            {
                "things": "the bicycles at a street market",
                "suspect": "stolen",
                "clue": "Fresh paint",
            },
        ],
        numbers={
            "base": span(0.05, 0.3, 0.05),
            "hit": span(0.2, 0.9, 0.1),
            "false": [0.05, *span(0.1, 0.5, 0.1)],
        },
        only_if="ratio > 0.4 and not 0.7 < odds < 1.4",
        options={
            "less": Option(
                "It is less probable than it was before.",
                "A sign counts against an idea only if it is rarer when the idea is true. Compare "
                "{hit:%} with {false:%}.",
            ),
            "same": Option(
                "It is just as probable as it was before.",
                "A sign says nothing only if it is equally common either way, and {hit:%} is not "
                "{false:%}.",
            ),
            "more": Option(
                "It has gained, but is still probably false.",
                "That needs a likelihood ratio above 1, yet too small to overturn the prior odds. "
                "Work out both.",
            ),
            "likely": Option(
                "It has gained, and is now probably true.",
                "Only {base:%} are {suspect} to begin with. Of all that bear the sign, most are "
                "not.",
            ),
        },
        right=(
            "'same' if hit == false else 'less' if ratio < 1 else 'more' if odds < 1 else 'likely'"
        ),
        working=[
            "The sign's direction and strength are in the likelihood ratio, "
            "`ratio = hit / false`. Above 1 it speaks for the idea, and below 1 against.",
            "Where you end up depends on the prior odds too: `before = base / (1 - base)`.",
            "The posterior odds are `odds = before * ratio`. The idea is probably true only if "
            "those are above 1.",
        ],
    ),
    Judgement(
        name="detectives_argument",
        lesson="06",
        title="Check the detective's reasoning",
        topic="Bayes' rule",
        story='An investigator writes: "{claim}" What is wrong with the reasoning, if anything?',
        cases=[
            {
                "fault": "none",
                "claim": (
                    "The odds of arson were 1 to {odds}. A forced door is {ratio} times as common "
                    "in arson as in other fires, and this door was forced. So the odds are now "
                    "{ratio} to {odds}."
                ),
                "why": (
                    "Prior odds times one likelihood ratio give the posterior odds. The reasoning "
                    "is sound."
                ),
            },
            {
                "fault": "none",
                "claim": (
                    "The odds of a fake were 1 to {odds}. The ink and the paper each favour a "
                    "fake by {ratio} to 1. Among fakes, and among genuine letters, ink says "
                    "nothing about paper. So the odds are now {square} to {odds}."
                ),
                "why": (
                    "The clues are conditionally independent, so their ratios multiply. The "
                    "reasoning is sound."
                ),
            },
            {
                "fault": "swapped",
                "claim": (
                    "Only {p:%} of honest claims are filed within a week of taking out the "
                    "policy. This one was. So there is only a {p:%} chance that it is honest."
                ),
                "why": (
                    "The figure is P(early claim given honest), and it is used as P(honest given "
                    "early claim). That is the prosecutor's fallacy."
                ),
            },
            {
                "fault": "swapped",
                "claim": (
                    "The dog barks at {q:%} of bags that hold drugs. It barked at this bag. So "
                    "the chance that this bag holds drugs is {q:%}."
                ),
                "why": (
                    "The figure is P(bark given drugs), and it is used as P(drugs given bark). "
                    "That needs the base rate and the false alarms too."
                ),
            },
            {
                "fault": "twice",
                "claim": (
                    "The odds that the butler did it were 1 to {odds}. The cook's account points "
                    "to his guilt, by {ratio} to 1. The maid, who heard it all from the cook, "
                    "tells the same tale. So the odds are now {square} to {odds}."
                ),
                "why": (
                    "Given the cook's account, the maid's was to be expected whoever did it. One "
                    "clue has been counted twice."
                ),
            },
            {
                "fault": "twice",
                "claim": (
                    "The odds of doping were 1 to {odds}. A positive test points to it by only "
                    "{ratio} to 1, since some clean athletes have blood that sets the test off "
                    "every time. A repeat was positive too. So the odds are now {square} to "
                    "{odds}."
                ),
                "why": (
                    "Blood that set the test off once will do so again. The results are not "
                    "conditionally independent, so one clue has been counted twice."
                ),
            },
            {
                "fault": "missing",
                "claim": (
                    "Any of the {guests} guests could have taken the ring. I looked into two, and "
                    "the clues point to the colonel rather than the vicar, by {ratio} to 1. So "
                    "the odds that the colonel took it are {ratio} to 1."
                ),
                "why": (
                    "Those odds compare the colonel with the vicar alone. The other guests are "
                    "hypotheses too, and were left out."
                ),
            },
            {
                "fault": "missing",
                "claim": (
                    "Most boats here are lost to storms. But all that we know favours scuttling "
                    "over a collision by {ratio} to 1. So the odds that this boat was scuttled "
                    "are {ratio} to 1."
                ),
                "why": (
                    "Those odds compare scuttling with a collision alone. A storm is a hypothesis "
                    "too, and was left out."
                ),
            },
        ],
        numbers={
            "odds": range(10, 51, 10),
            "ratio": [3, 7, 9],
            "square": "ratio**2",
            "p": span(0.02, 0.05),
            "q": span(0.85, 0.97),
            "guests": range(6, 13),
        },
        options={
            "none": Option(
                "Nothing: the conclusion follows.",
                "Set out the hypotheses, the prior, and the likelihood of exactly what was seen. "
                "The conclusion does not follow from them.",
            ),
            "swapped": Option(
                "It turns a conditional round.",
                "No probability of a clue is passed off here as the probability of a hypothesis.",
            ),
            "twice": Option(
                "It counts one clue as two.",
                "That happens when ratios are multiplied for clues that are not conditionally "
                "independent. No such clues are multiplied here.",
            ),
            "missing": Option(
                "It forgets a third hypothesis.",
                "Only two hypotheses are in play, and each is the opposite of the other. There is "
                "no third to forget.",
            ),
        },
        right="fault",
        working=[
            "Ask three things. Is exactly one of the hypotheses true? Which way round is each "
            "conditional? Does each clue bring news of its own?",
            "{why}",
        ],
    ),
]
