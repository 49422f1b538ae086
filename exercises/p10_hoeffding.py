"""Problems with drawn numbers for lesson 10."""

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="exit_poll",
        lesson="10",
        title="The exit poll",
        story=(
            "An exit poll asks {n} voters, picked independently at random, whether they voted for "
            "the mayor. Its share may be off by {points} percentage points or more, in either "
            "direction. What ceiling does Hoeffding's bound put on the probability of that?"
        ),
        numbers={"n": range(200, 1201, 50), "points": range(3, 8)},
        only_if="0.01 < answer < 0.9",
        reference=lambda n, points: lib.hoeffding_bound(n, points / 100),
        working=[
            "As a share, the error is ε = `epsilon = points / 100`.",
            "The exponent 2nε² is `power = 2 * n * epsilon**2`.",
            "Each direction contributes exp(−2nε²): `answer = 2 * exp(-power)`.",
        ],
        mistakes=[
            Mistake(
                "used the one-sided bound",
                "The poll can be too high or too low. That doubles the bound.",
                "exp(-power)",
            ),
            Mistake(
                "dropped the 2 in the exponent",
                "The exponent is −2nε², and you used −nε².",
                "2 * exp(-power / 2)",
            ),
            Mistake(
                "swapped δ and 1 − δ",
                "That is the least probability of being close. You are asked about being off.",
                "1 - answer",
            ),
        ],
    ),
    Problem(
        name="tiny_trial",
        lesson="10",
        title="A very small trial",
        story=(
            "A cat picks the left of two bowls with probability {theta}, independently at each "
            "meal. Her owner does not know this, and estimates it by maximum likelihood from {n} "
            "meals. What is the exact probability that the estimate comes out as 0 or as 1?"
        ),
        numbers={"theta": span(0.55, 0.8), "n": range(3, 7)},
        reference=lambda theta, n: lib.chance_mle_rules_out(theta, n),
        working=[
            "The estimate is random because the meals are. It is 1 if she goes left every time: "
            "`left = theta**n`.",
            "It is 0 if she goes right every time: `right = (1 - theta)**n`.",
            "Either may happen: `answer = left + right`.",
        ],
        mistakes=[
            Mistake(
                "counted one tail only",
                "That is the probability of an estimate of 1. It can also be 0.",
                "left",
            ),
            Mistake(
                "assumed a fair coin",
                "That would be right for a cat with no preference.",
                "2 * 0.5**n",
            ),
            Mistake(
                "answered for the opposite event",
                "That is the probability that she uses both bowls.",
                "1 - answer",
            ),
        ],
    ),
    Problem(
        name="quiz_bottle_caps",
        lesson="10",
        title="The bottling line",
        story=(
            "An inspector tests {n} bottles, picked independently at random, to estimate the "
            "share with a loose cap. She will report that share, plus or minus {epsilon}. She "
            "wants a guarantee that holds whatever the true share is. By the bounds that this "
            "course teaches, what is the most confidence that she can claim for her range?"
        ),
        numbers={"n": range(150, 1501, 10), "epsilon": span(0.03, 0.08, 0.005)},
        only_if="0.3 < answer < 0.99",
        reference=lambda n, epsilon: 1 - lib.hoeffding_bound(n, epsilon),
        working=[
            "Hoeffding's bound holds for every true share. Its exponent 2nε² is "
            "`power = 2 * n * epsilon**2`.",
            "The probability of a miss, on either side, is at most `miss = 2 * exp(-power)`.",
            "So the range holds the truth with probability at least `answer = 1 - miss`.",
        ],
        mistakes=[
            Mistake(
                "swapped δ and 1 − δ",
                "That bounds the probability of a miss. You are asked about a hit.",
                "miss",
            ),
            Mistake(
                "used the one-sided bound",
                "Her estimate can be too high or too low. That doubles the bound on a miss.",
                "1 - miss / 2",
            ),
            Mistake(
                "took the whole width for ε",
                "ε is the distance from the estimate to one end of the range, not the range's "
                "width.",
                "1 - 2 * exp(-4 * power)",
            ),
        ],
        quiz=True,
    ),
    Judgement(
        name="pollsters_promise",
        lesson="10",
        title="What does the bound promise?",
        story=(
            "For {n} independent answers and a tolerance of {epsilon}, Hoeffding's bound, "
            'rounded up, is {bound:%}. A pollster writes: "{claim}" What do you make of that?'
        ),
        cases=[
            {
                "fault": "none",
                "claim": (
                    "We shall ask {n} voters, picked independently at random. Whatever the true "
                    "share, such polls miss it by {epsilon} or more at most {bound:%} of the time."
                ),
                "why": (
                    "The sample is random, and the claim is a ceiling on how often the method "
                    "misses. That is just what the bound says."
                ),
            },
            {
                "fault": "none",
                "claim": (
                    "The city has two million voters, and we shall ask only {n}, picked "
                    "independently at random. Even so, at most {bound:%} of such polls miss by "
                    "{epsilon} or more."
                ),
                "why": (
                    "The size of the city is not in the bound. The claim is a ceiling on how "
                    "often the method misses, and is right."
                ),
            },
            {
                "fault": "this",
                "claim": (
                    "We asked {n} voters, picked independently at random, and got {share}. Given "
                    "that result, the chance that the truth is {epsilon} or more from {share} is "
                    "at most {bound:%}."
                ),
                "why": (
                    "The bound is about repeated polls, for a fixed truth. A probability for the "
                    "truth, given one result, needs a prior."
                ),
            },
            {
                "fault": "this",
                "claim": (
                    "Our {n} voters, picked independently at random, gave {share}. So whatever "
                    "you knew before, you should now be at least {sure:%} sure that the truth is "
                    "within {epsilon} of that."
                ),
                "why": (
                    "The bound is about repeated polls, for a fixed truth. What to believe after "
                    "one result depends on the prior."
                ),
            },
            {
                "fault": "exact",
                "claim": (
                    "Each week we ask {n} voters, picked independently at random. Over the years, "
                    "then, about {bound:%} of our polls will turn out to have missed by {epsilon} "
                    "or more."
                ),
                "why": (
                    "The bound is a ceiling, and is not tight. The real share of misses will be "
                    "well below it."
                ),
            },
            {
                "fault": "exact",
                "claim": (
                    "A rival also asks {n} voters, picked independently at random, and says that "
                    "under {half:%} of his polls miss by {epsilon} or more. The bound shows that "
                    "he cannot be right."
                ),
                "why": (
                    "The bound is a ceiling, and is not tight. A rate of misses well below it is "
                    "just what to expect."
                ),
            },
            {
                "fault": "sample",
                "claim": (
                    "We shall ask {n} voters, by picking {homes} homes at random and asking four "
                    "people in each. At most {bound:%} of such polls miss by {epsilon} or more."
                ),
                "why": (
                    "People who share a home tend to share opinions. These are not {n} "
                    "independent answers, so the bound does not apply."
                ),
            },
            {
                "fault": "sample",
                "claim": (
                    "We shall take the first {n} voters who ring our radio show. At most "
                    "{bound:%} of such polls miss the whole city's share by {epsilon} or more."
                ),
                "why": (
                    "Callers choose themselves, so they are not random draws from the city. The "
                    "bound does not apply, however many ring."
                ),
            },
        ],
        numbers={
            "n": range(400, 1201, 40),
            "epsilon": [0.04, 0.05],
            "bound": "ceil(200 * exp(-2 * n * epsilon**2)) / 100",
            "sure": "1 - bound",
            "half": "bound / 2",
            "homes": "n / 4",
            "share": span(0.35, 0.6),
        },
        only_if="0.035 < bound < 0.2",
        options={
            "none": Option(
                "She has made a fair use of the bound.",
                "The bound needs independent random draws, speaks of many polls and not of one, "
                "and is only a ceiling. She has forgotten one of those three.",
            ),
            "this": Option(
                "She takes it to say how sure one result is.",
                "She speaks of how often polls miss, and not of one result.",
            ),
            "exact": Option(
                "She takes it for the real rate of misses.",
                "She uses the figure as a limit, and not as the rate itself.",
            ),
            "sample": Option(
                "She applies it to the wrong kind of sample.",
                "Her voters are picked independently at random, which is all that the bound asks.",
            ),
        },
        right="fault",
        working=[
            "Check three things: how the voters are picked, whether the figure is used as a "
            "ceiling, and whether it is about the method or about one result.",
            "{why}",
        ],
    ),
]
