"""Judgement problems for lesson 24."""

from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.problems import span

TRUE_OF_THE_PAGES = {
    "chance": "Given the model and the data, A is the better page with probability {q}.",
    "cost": "Averaged over the posterior, B falls {loss} sales in 10,000 short of the better page.",
    "worth": "No further test can be expected to gain more than {loss} sales in 10,000.",
    "looks": "One look at the end, with the same counts, would have given the same posterior.",
}

PROBLEMS = [
    Judgement(
        name="choose_or_test",
        lesson="24",
        title="Choose now, or test again?",
        topic="decisions",
        story=(
            "A charity will post {letters} thousand appeals, all in white envelopes or all in red. "
            "After a small test, its posterior gives these figures.\n\n"
            "| envelope | probability that it is the better | expected loss, for 1,000 appeals |\n"
            "|:--|--:|--:|\n"
            "| white | {p} | {white} euros |\n"
            "| red | {q} | {red} euros |\n\n"
            "For {fee} euros, an agency would first run a separate test, large enough to settle "
            "the matter. The charity wants the most money, on average. What should it do?"
        ),
        numbers={
            "letters": range(40, 201, 20),
            "p": [0.42, 0.44, 0.46, 0.48, 0.52, 0.54, 0.56, 0.58],
            "q": "1 - p",
            "white": range(10, 23),
            "red": range(10, 23),
            "fee": range(400, 4001, 100),
        },
        only_if="3 <= abs(white - red) <= 7 and not 0.7 < fee / worth < 1.4",
        options={
            "white": Option(
                "Use the white envelope, with no more testing.",
                "That has an expected loss of {all_white} euros in all, and another course costs "
                "less. How probable a mistake is does not say how much it costs.",
            ),
            "red": Option(
                "Use the red envelope, with no more testing.",
                "That has an expected loss of {all_red} euros in all, and another course costs "
                "less. How probable a mistake is does not say how much it costs.",
            ),
            "test": Option(
                "Pay for the test, and then use its winner.",
                "The winner is in doubt, but too little is at stake. Even perfect information is "
                "worth only {worth} euros here, and the test costs {fee}.",
            ),
        },
        right="'test' if fee < worth else 'white' if white < red else 'red'",
        working=[
            "Go by the expected losses, and not by the probabilities. Over all the appeals they "
            "are `all_white = letters * white` euros for white, and `all_red = letters * red` for "
            "red.",
            "The smaller is the value of perfect information: `worth = min(all_white, all_red)`.",
            "The test is worth its {fee} euros only if that value is higher. If it is not, use "
            "the envelope with the smaller loss.",
        ],
    ),
    Judgement(
        name="two_pages_report",
        lesson="24",
        title="A report on two web pages",
        topic="decisions",
        story=(
            "A shop tries two web pages, and its analyst looks at the counts every day. When she "
            "stops, B has the higher rate of sales with posterior probability {p}. B also has the "
            "smaller expected loss, of {loss} sales in 10,000 visits. One sentence of her report "
            "is false. Which?"
        ),
        cases=[
            TRUE_OF_THE_PAGES | {"false": part, part: sentence, "why": why}
            for part, sentence, why in [
                (
                    "chance",
                    "Given the model and the data, B's rate of sales is about {p:%} above A's.",
                    "{p} is the probability that B is ahead at all, and does not say by how much",
                ),
                (
                    "chance",
                    "Given the model and the data, a visitor to B buys with probability {p}.",
                    "{p} is the probability that one rate exceeds the other, and is not a rate",
                ),
                (
                    "cost",
                    "At the very worst, B falls {loss} sales in 10,000 short of the better page.",
                    "an expected loss is an average, and the worst case is far above it",
                ),
                (
                    "cost",
                    "If A is really the better, expect B to fall {loss} sales in 10,000 short.",
                    "the average of {loss} takes in all the worlds in which B loses nothing",
                ),
                (
                    "worth",
                    "Any further test can be expected to gain at least {loss} sales in 10,000.",
                    "{loss} is what perfect information is worth, and a real test is worth less",
                ),
                (
                    "worth",
                    "More testing is worth any price, until one page has a probability of 0.95.",
                    "no test can be worth more than the expected loss that it would remove",
                ),
                (
                    "looks",
                    "The posterior should be widened, to allow for the number of her looks.",
                    "the posterior depends on the counts, and not on how often she looked",
                ),
                (
                    "looks",
                    "With the same counts, another rule for stopping gives another posterior.",
                    "the posterior depends on the counts, and not on why one stopped",
                ),
            ]
        ],
        numbers={"p": span(0.78, 0.93), "q": "1 - p", "loss": range(3, 10)},
        options={
            "chance": Option("{chance}", "That is true. Either B is the better page, or A is."),
            "cost": Option("{cost}", "That is true. It is what an expected loss means."),
            "worth": Option(
                "{worth}",
                "That is true. The least expected loss is the value of perfect information.",
            ),
            "looks": Option("{looks}", "That is true. The likelihood depends only on the counts."),
        },
        right="false",
        working=[
            "Keep three things apart: how probable it is that B is better, how much a wrong choice "
            "costs on average, and what the posterior was worked out from.",
            "The false sentence forgets that {why}.",
        ],
    ),
]
