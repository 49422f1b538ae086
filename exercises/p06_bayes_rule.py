"""Problems with drawn numbers for lesson 6."""

import solutions_lib as lib
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="truffle_pig",
        lesson="06",
        title="The truffle pig",
        topic="Bayes' rule",
        story=(
            "In a certain wood, {base:%} of the oaks have a truffle underneath. A pig squeals at "
            "{hit:%} of the oaks that have one, and at {false:%} of those that do not. She "
            "squeals at an oak. What is the probability that there is a truffle?"
        ),
        numbers={"base": span(0.02, 0.1), "hit": span(0.7, 0.95, 0.05), "false": span(0.04, 0.15)},
        reference=lambda base, hit, false: lib.bayes_rule([base, 1 - base], [hit, false])[0],
        working=[
            "A truffle and a squeal: `truffle = base * hit`.",
            "No truffle, and a squeal all the same: `nothing = (1 - base) * false`.",
            "The truffle's share of all squeals is `answer = truffle / (truffle + nothing)`.",
        ],
        mistakes=[
            Mistake(
                "transposed the conditional",
                "That is P(squeal given truffle). You are asked for P(truffle given squeal).",
                "hit",
            ),
            Mistake(
                "ignored the base rate",
                "You compared the two likelihoods as if half of the oaks had truffles. Weight "
                "each by its prior.",
                "hit / (hit + false)",
            ),
            Mistake(
                "did not normalise",
                "That is P(truffle and squeal). Divide by the probability of a squeal.",
                "truffle",
            ),
        ],
    ),
    Problem(
        name="two_witnesses",
        lesson="06",
        title="Two witnesses",
        topic="Bayes' rule",
        story=(
            "Of the swans on a lake, {base:%} are the rare Bewick's swan. Two birdwatchers look "
            "at the same swan. Each names a swan rightly, as Bewick's or not, with probability "
            "{right}, and whatever the swan is, they err independently. Both say that it is a "
            "Bewick's. What is the probability that it is?"
        ),
        numbers={"base": span(0.01, 0.1), "right": span(0.7, 0.9, 0.05)},
        reference=lambda base, right: lib.update_on_results(
            [base, 1 - base], [[right, 1 - right], [1 - right, right]], [0, 0]
        )[0],
        working=[
            "A Bewick's, and both are right: `rare = base * right**2`.",
            "Another swan, and both are wrong: `common = (1 - base) * (1 - right)**2`.",
            "Normalise: `answer = rare / (rare + common)`.",
        ],
        mistakes=[
            Mistake(
                "updated only once",
                "That is the posterior after one witness. Use it as the prior for the second.",
                "base * right / (base * right + (1 - base) * (1 - right))",
            ),
            Mistake(
                "ignored the base rate",
                "You started from even odds, but Bewick's swans are rare.",
                "right**2 / (right**2 + (1 - right)**2)",
            ),
            Mistake(
                "transposed the conditional",
                "That is the probability that both would say so if it were a Bewick's.",
                "right**2",
            ),
        ],
    ),
    Problem(
        name="lost_keys",
        lesson="06",
        title="Not in the coat",
        topic="Bayes' rule",
        story=(
            "You think that your keys are in your coat with probability {coat}, in the sofa with "
            "probability {sofa}, and otherwise at work. A hasty search of the coat finds them, if "
            "they are there, with probability {find}. You search the coat and find nothing. What "
            "is now the probability that they are in the sofa?"
        ),
        numbers={
            "coat": span(0.3, 0.6, 0.05),
            "sofa": span(0.1, 0.35, 0.05),
            "find": span(0.5, 0.9, 0.05),
        },
        reference=lambda coat, sofa, find: lib.bayes_rule(
            [coat, sofa, 1 - coat - sofa], [1 - find, 1, 1]
        )[1],
        working=[
            "Finding nothing is data. It is certain if the keys are elsewhere, and has "
            "probability `miss = 1 - find` if they are in the coat.",
            "Its overall probability is `nothing = coat * miss + (1 - coat)`.",
            "For the sofa, prior times likelihood over that is `answer = sofa * 1 / nothing`.",
        ],
        mistakes=[
            Mistake(
                "did not update",
                "That is the prior. The coat has become less probable, so the other places gain.",
                "sofa",
            ),
            Mistake(
                "took weak evidence for proof",
                "You ruled the coat out, but a hasty search can miss the keys.",
                "sofa / (1 - coat)",
            ),
            Mistake(
                "answered for another hypothesis",
                "That is the probability that they are still in the coat.",
                "coat * miss / nothing",
            ),
        ],
    ),
    Problem(
        name="quiz_forgery",
        lesson="06",
        title="The doubtful painting",
        story=(
            "Of the paintings offered to an auction house as the work of a certain master, "
            "{base:%} are forgeries. A pigment test raises an alarm for {hit:%} of forgeries, and "
            "for {false:%} of genuine paintings. A painting passes the test with no alarm. What "
            "is the probability that it is a forgery all the same?"
        ),
        numbers={"base": span(0.2, 0.65), "hit": span(0.5, 0.9), "false": span(0.04, 0.2)},
        reference=lambda base, hit, false: lib.bayes_rule([base, 1 - base], [1 - hit, 1 - false])[
            0
        ],
        working=[
            "A forgery, and no alarm: `forged = base * (1 - hit)`.",
            "Genuine, and no alarm: `genuine = (1 - base) * (1 - false)`.",
            "The forgeries' share of the paintings that pass is "
            "`answer = forged / (forged + genuine)`.",
        ],
        mistakes=[
            Mistake(
                "transposed the conditional",
                "That is P(no alarm given forgery). You are asked for the reverse.",
                "1 - hit",
            ),
            Mistake(
                "ignored the base rate",
                "You compared the two likelihoods without weighting them by the prior.",
                "(1 - hit) / (2 - hit - false)",
            ),
            Mistake(
                "did not normalise",
                "That is P(forgery and no alarm). Divide by the probability of no alarm.",
                "forged",
            ),
            Mistake(
                "updated on the wrong result",
                "That is the posterior after an alarm, and there was none.",
                "base * hit / (base * hit + (1 - base) * false)",
            ),
        ],
        quiz=True,
    ),
]
