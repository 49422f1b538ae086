"""Problems with drawn numbers for lesson 4."""

import numpy as np
import scipy

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="lighthouse_log",
        lesson="04",
        title="The lighthouse log",
        topic="conditional probability",
        story=(
            "A lighthouse keeper's log covers these nights.\n\n"
            "| | a ship called for help | no call |\n"
            "|:--|--:|--:|\n"
            "| fog | {a} | {b} |\n"
            "| clear | {c} | {d} |\n\n"
            "You read that on one of these nights a ship called for help. What is the probability "
            "that it was foggy?"
        ),
        numbers={
            "a": range(5, 16),
            "b": range(60, 121),
            "c": range(3, 11),
            "d": range(150, 301, 5),
        },
        reference=lambda a, b, c, d: lib.condition(lib.normalize([[a, b], [c, d]]), 1, 0)[0],
        working=[
            "What you know rules out every night without a call. That leaves `calls = a + c` "
            "nights.",
            "The foggy share of those is `answer = a / calls`.",
        ],
        mistakes=[
            Mistake(
                "transposed the conditional",
                "That is P(call given fog). You know of the call, so keep its column.",
                "a / (a + b)",
            ),
            Mistake(
                "took the joint for the conditional",
                "That is P(fog and call). Divide by the nights with a call, not by all nights.",
                "a / (a + b + c + d)",
            ),
            Mistake(
                "ignored the condition",
                "That is P(fog) on any night. The call is news: use it.",
                "(a + b) / (a + b + c + d)",
            ),
        ],
    ),
    Problem(
        name="old_tortoise",
        lesson="04",
        title="The old tortoise",
        topic="conditional probability",
        story=(
            "Of the tortoises hatched in a sanctuary, {first:%} live to {young} and {second:%} "
            "live "
            "to {old}. Gertrude has just turned {young}. What is the probability that she dies "
            "before she is {old}?"
        ),
        numbers={
            "first": span(0.35, 0.6),
            "second": span(0.05, 0.22),
            "young": [30, 40, 50],
            "old": [80, 90, 100],
        },
        reference=lambda first, second: lib.condition(
            [[1 - first, 0], [first - second, second]], 0, 1
        )[0],
        working=[
            "A tortoise that reaches {old} has passed {young}, so the share of hatchlings that "
            "die between the two ages is `between = first - second`.",
            "Gertrude is known to be among those that reached {young}: `answer = between / first`.",
        ],
        mistakes=[
            Mistake(
                "took the joint for the conditional",
                "That is a share of all hatchlings. Gertrude has already survived her youth, so "
                "divide by the share that do.",
                "between",
            ),
            Mistake(
                "ignored the condition",
                "That is the risk for a new hatchling, and Gertrude has outlived part of it.",
                "1 - second",
            ),
            Mistake(
                "answered for the opposite event",
                "That is the probability that she does reach the greater age.",
                "second / first",
            ),
        ],
    ),
    Problem(
        name="two_eggs",
        lesson="04",
        title="At least one double yolk",
        topic="conditional probability",
        story=(
            "Each egg from a remarkable hen has a double yolk with probability {p}, whatever the "
            'other eggs have. A cook cracks {eggs} of them. You ask "Was there at least one '
            'double yolk?" and she says yes. What is the probability that there was exactly one?'
        ),
        numbers={"p": span(0.05, 0.25), "eggs": range(3, 7)},
        reference=lambda p, eggs: (
            scipy.stats.binom.pmf(1, eggs, p) / scipy.stats.binom.sf(0, eggs, p)
        ),
        working=[
            "The yes rules out only the case of no double yolk, so its probability is "
            "`yes = 1 - (1 - p)**eggs`.",
            "Exactly one can be any of the {eggs} eggs: `one = eggs * p * (1 - p)**(eggs - 1)`.",
            "That event lies wholly inside the yes: `answer = one / yes`.",
        ],
        mistakes=[
            Mistake(
                "conditioned on a particular one",
                'That would be right had she said that the first egg was double. "At least one" '
                "does not say which.",
                "(1 - p)**(eggs - 1)",
            ),
            Mistake(
                "took the joint for the conditional",
                "That is the probability before she answers. Divide by the probability of her yes.",
                "one",
            ),
        ],
    ),
    Problem(
        name="quiz_festival",
        lesson="04",
        title="Mud at the festival",
        story=(
            "A festival's survey gives this joint distribution of where people slept and what "
            "they wore on their feet.\n\n"
            "| | boots | trainers | sandals |\n"
            "|:--|--:|--:|--:|\n"
            "| tent | {a} | {b} | {c} |\n"
            "| hotel | {d} | {e} | {f} |\n\n"
            "You meet someone who is not wearing boots. What is the probability that they slept "
            "in a tent?"
        ),
        numbers={
            "b": span(0.05, 0.22),
            "c": span(0.02, 0.12),
            "d": span(0.03, 0.12),
            "e": span(0.05, 0.22),
            "f": span(0.02, 0.14),
            "a": "1 - b - c - d - e - f",
        },
        reference=lambda b, c, d, e, f, a: lib.conditional_probability(
            [[a, b, c], [d, e, f]],
            np.array([[True] * 3, [False] * 3]),
            np.array([[False, True, True]] * 2),
        ),
        working=[
            "Keep the cells that agree with what you see. P(no boots) is `seen = b + c + e + f`.",
            "Of those, the tent's cells hold `both = b + c`.",
            "P(tent given no boots) is `answer = both / seen`.",
        ],
        mistakes=[
            Mistake(
                "transposed the conditional",
                "That is P(no boots given tent). Divide by the probability of what you know.",
                "both / (a + b + c)",
            ),
            Mistake(
                "took the joint for the conditional",
                "That is P(tent and no boots). It still has to be divided by P(no boots).",
                "both",
            ),
            Mistake(
                "ignored the condition",
                "That is P(tent) for anyone at all. Use what you saw.",
                "a + b + c",
            ),
        ],
        quiz=True,
    ),
    Judgement(
        name="which_share",
        lesson="04",
        title="Which probability is that?",
        topic="conditional probability",
        story=(
            "A mountain rescue team keeps a record of all walkers on a peak: whether each carried "
            'a map, and whether each got lost. {asker} asks: "{question}" Which probability is '
            "the answer?"
        ),
        cases=[
            {
                "question": "If I set out without a map, how likely am I to get lost?",
                "fits": "lost_given",
                "among": "walkers with no map",
                "asked": "getting lost",
            },
            {
                "question": "What share of those who carry no map lose their way?",
                "fits": "lost_given",
                "among": "walkers with no map",
                "asked": "getting lost",
            },
            {
                "question": "How often does a walker get lost when no map is carried?",
                "fits": "lost_given",
                "among": "walkers with no map",
                "asked": "getting lost",
            },
            {
                "question": "Someone is lost up there. How likely is it that they have no map?",
                "fits": "map_given",
                "among": "lost walkers",
                "asked": "having no map",
            },
            {
                "question": "How often does a map turn out to be lacking when a walker is lost?",
                "fits": "map_given",
                "among": "lost walkers",
                "asked": "having no map",
            },
            {
                "question": "What share of all who set out end up lost without a map?",
                "fits": "both",
                "among": "all walkers",
                "asked": "being lost with no map",
            },
            {
                "question": "How likely is the next walker to set out with no map and end up lost?",
                "fits": "both",
                "among": "all walkers",
                "asked": "being lost with no map",
            },
            {
                "question": (
                    "I cannot see whether that walker has a map. How likely is he to get lost?"
                ),
                "fits": "lost",
                "among": "all walkers",
                "asked": "getting lost",
            },
            {
                "question": "Counting those with no map along with the rest, what share get lost?",
                "fits": "lost",
                "among": "all walkers",
                "asked": "getting lost",
            },
        ],
        numbers={"asker": ["A visitor", "A reporter", "A new volunteer"]},
        options={
            "lost_given": Option(
                "P(lost given no map)",
                "That is a share of the walkers with no map. The question is not confined to them.",
            ),
            "map_given": Option(
                "P(no map given lost)",
                "That is a share of the lost walkers. The question does not take it as known that "
                "anyone is lost.",
            ),
            "both": Option(
                "P(lost and no map)",
                "That asks for two things at once, with nothing known. Here only one thing is "
                "asked.",
            ),
            "lost": Option("P(lost)", "That takes no notice of maps, and this question does."),
        },
        right="fits",
        working=[
            'First find who is being counted. What is known goes after "given".',
            "Then find what is asked about them.",
            "The question is about {asked}, among {among}.",
        ],
    ),
    Judgement(
        name="two_repair_shops",
        lesson="04",
        title="Where to take the phone",
        topic="conditional probability",
        story=(
            "Two shops publish how often they mend a phone at the first attempt. Within each kind "
            "of damage, the phones that they get are alike.\n\n"
            "| | dropped | soaked | all phones |\n"
            "|:--|--:|--:|--:|\n"
            "| Hill | {a:%} of {many} | {b:%} of {few} | {hill:%} |\n"
            "| Vale | {c:%} of {few} | {d:%} of {many} | {vale:%} |\n\n"
            "You know how your phone was damaged. Which shop should you take it to?"
        ),
        numbers={
            "a": span(0.75, 0.95),
            "b": span(0.3, 0.55),
            "c": span(0.75, 0.95),
            "d": span(0.3, 0.55),
            "many": [500, 600, 1900, 2000],
            "few": "2500 - many",
            "hill": "round((a * many + b * few) / 2500, 2)",
            "vale": "round((c * few + d * many) / 2500, 2)",
            "dropped": "'Hill' if a > c else 'Vale'",
            "soaked": "'Hill' if b > d else 'Vale'",
        },
        only_if="abs(a - c) > 0.075 and abs(b - d) > 0.075 and abs(hill - vale) > 0.05",
        options={
            "Hill Hill": Option(
                "Hill, whether dropped or soaked.",
                "Compare like with like. For at least one kind of damage, Vale has the higher "
                "rate.",
            ),
            "Vale Vale": Option(
                "Vale, whether dropped or soaked.",
                "Compare like with like. For at least one kind of damage, Hill has the higher "
                "rate.",
            ),
            "Hill Vale": Option(
                "Hill if dropped, Vale if soaked.",
                "Compare the rates, not the numbers of phones: {a:%} against {c:%} if dropped, "
                "and {b:%} against {d:%} if soaked.",
            ),
            "Vale Hill": Option(
                "Vale if dropped, Hill if soaked.",
                "Compare the rates, not the numbers of phones: {c:%} against {a:%} if dropped, "
                "and {d:%} against {b:%} if soaked.",
            ),
        },
        right="dropped + ' ' + soaked",
        working=[
            "You know the damage, so condition on it.",
            "The last column averages each shop's two rates with that shop's own weights. It "
            "mostly shows which shop gets the easy jobs.",
            "Within each column, the higher rate is {dropped}'s for a dropped phone and "
            "{soaked}'s for a soaked one.",
        ],
    ),
]
