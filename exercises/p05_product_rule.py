"""Problems with drawn numbers for lesson 5."""

import scipy

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="sock_drawer",
        lesson="05",
        title="Socks in the dark",
        topic="conditional probability",
        story=(
            "A drawer holds {red} red socks and {grey} grey ones. You pull out two in the dark. "
            "What is the probability that they match?"
        ),
        numbers={"red": range(3, 13), "grey": range(4, 17)},
        reference=lambda red, grey: scipy.stats.hypergeom.pmf([0, 2], red + grey, red, 2).sum(),
        working=[
            "There are `socks = red + grey` socks, and the second is drawn from one fewer.",
            "By the product rule, two reds have probability "
            "`reds = (red / socks) * ((red - 1) / (socks - 1))`.",
            "Two greys: `greys = (grey / socks) * ((grey - 1) / (socks - 1))`.",
            "Either will do: `answer = reds + greys`.",
        ],
        mistakes=[
            Mistake(
                "assumed independence",
                "The first sock is not put back, so it changes the chances for the second.",
                "(red**2 + grey**2) / socks**2",
            ),
            Mistake(
                "left out one way for it to happen",
                "That is two red socks. Two grey socks match as well.",
                "reds",
            ),
            Mistake(
                "answered for the opposite event",
                "That is the probability of an odd pair.",
                "1 - answer",
            ),
        ],
    ),
    Problem(
        name="salmon_run",
        lesson="05",
        title="The salmon run",
        story=(
            "A salmon gets past the seals at the river mouth with probability {seals}. If it "
            "does, it clears the waterfall with probability {falls}. If it has done both, the "
            "bears catch it with probability {bears}. Otherwise it reaches the spawning ground. "
            "What is the probability that a salmon gets there?"
        ),
        numbers={
            "seals": span(0.6, 0.95, 0.05),
            "falls": span(0.4, 0.9, 0.05),
            "bears": span(0.1, 0.4, 0.05),
        },
        reference=lambda seals, falls, bears: lib.joint_from_conditional(
            [seals * falls, 1 - seals * falls], [[bears, 1 - bears], [0, 1]]
        )[0, 1],
        working=[
            "At the last stage it escapes with probability `escapes = 1 - bears`.",
            "Each figure is conditional on the stages before it, so the chain rule multiplies "
            "them: `answer = seals * falls * escapes`.",
        ],
        mistakes=[
            Mistake(
                "used a probability for its complement",
                "That is the probability that it ends as a bear's dinner.",
                "seals * falls * bears",
            ),
            Mistake(
                "took the conditional for the joint",
                "That is its chance once it is past the waterfall. It has to get that far first.",
                "escapes",
            ),
            Mistake(
                "dropped a link of the chain",
                "That is its chance once it is past the seals. Multiply by the probability of "
                "that too.",
                "falls * escapes",
            ),
        ],
    ),
    Problem(
        name="quiz_parcel",
        lesson="05",
        title="The parcel",
        story=(
            "A shop sends {van:%} of its parcels by van and the rest by drone. A van delivers on "
            "time with probability {van_ok}, and a drone with probability {drone_ok}. Of the "
            "drone's late parcels, {hedge:%} are found in a hedge. That never happens to any "
            "other parcel. What is the probability that a parcel is late but is not found in a "
            "hedge?"
        ),
        numbers={
            "van": span(0.3, 0.8, 0.05),
            "van_ok": span(0.6, 0.95),
            "drone_ok": span(0.4, 0.85),
            "hedge": span(0.2, 0.7, 0.05),
        },
        reference=lambda van, van_ok, drone_ok, hedge: lib.joint_from_conditional(
            [van, 1 - van],
            [
                [van_ok, 1 - van_ok, 0],
                [drone_ok, (1 - drone_ok) * (1 - hedge), (1 - drone_ok) * hedge],
            ],
        )[:, 1].sum(),
        working=[
            "By van and late: `by_van = van * (1 - van_ok)`.",
            "By drone, late, and not in a hedge, by the chain rule: "
            "`by_drone = (1 - van) * (1 - drone_ok) * (1 - hedge)`.",
            "The two routes exclude each other: `answer = by_van + by_drone`.",
        ],
        mistakes=[
            Mistake(
                "dropped a link of the chain",
                "That is the probability of being late. Some late parcels are in a hedge, and do "
                "not count.",
                "by_van + (1 - van) * (1 - drone_ok)",
            ),
            Mistake(
                "left out one way for it to happen",
                "That covers only the drone. A van's late parcels are not in a hedge either.",
                "by_drone",
            ),
            Mistake(
                "applied a conditional to every case",
                "Only the drone's late parcels can end in a hedge, and you took that share off "
                "the van's too.",
                "by_van * (1 - hedge) + by_drone",
            ),
        ],
        quiz=True,
    ),
    Judgement(
        name="may_you_multiply",
        lesson="05",
        title="May you multiply?",
        topic="conditional probability",
        story=(
            "{setting} To get the chance that both things happen, a friend multiplies their "
            "probabilities. How does the truth compare with that product?"
        ),
        cases=[
            {
                "setting": (
                    "A raffle has {n} tickets, and you hold one. You win the first draw with "
                    "probability 1/{n}. The ticket goes back, the drum is spun, and you win the "
                    "second with probability 1/{n}."
                ),
                "fits": "equal",
                "why": (
                    "The drum is the same whatever came first. The events are independent, and "
                    "the product is right."
                ),
            },
            {
                "setting": (
                    "One card is dealt from a shuffled pack. It is a heart with probability 1/4, "
                    "and a king with probability 1/13."
                ),
                "fits": "equal",
                "why": (
                    "One heart in 13 is a king, just as in the whole pack. The events are "
                    "independent, and the product is right."
                ),
            },
            {
                "setting": (
                    "A cellar has two pumps, and each is out of action on {p:%} of stormy nights. "
                    "The usual cause is a power cut, and they share one supply."
                ),
                "fits": "higher",
                "why": (
                    "One dead pump is a clue to a power cut, which stops the other too. Both fail "
                    "more often than the product says."
                ),
            },
            {
                "setting": (
                    "Two sisters ride the same bus to school. Each is late on {p:%} of days, "
                    "nearly always because of the traffic."
                ),
                "fits": "higher",
                "why": (
                    "One late sister is a clue to a late bus. Both are late more often than the "
                    "product says."
                ),
            },
            {
                "setting": (
                    "A raffle has {n} tickets, and you hold three. Two are drawn, and the first "
                    "is not put back. Each draw, taken alone, is yours with probability 3/{n}."
                ),
                "fits": "lower",
                "why": (
                    "After one win you hold only two of the tickets left. Two wins are possible, "
                    "but rarer than the product says."
                ),
            },
            {
                "setting": (
                    "A teacher picks two different pupils at random from {n}, of whom five are "
                    "left-handed. Each pick, taken alone, is left-handed with probability 5/{n}."
                ),
                "fits": "lower",
                "why": (
                    "After one left-hander only four are left. Two are possible, but rarer than "
                    "the product says."
                ),
            },
            {
                "setting": (
                    "A race has one winner. The grey wins with probability {p}, and the chestnut "
                    "with probability {q}."
                ),
                "fits": "zero",
                "why": (
                    "If one wins, the other cannot. Mutually exclusive events are far from "
                    "independent: they never happen together."
                ),
            },
            {
                "setting": (
                    "A raffle has {n} tickets, and you hold one. Two are drawn, and the first is "
                    "not put back. Each draw, taken alone, is yours with probability 1/{n}."
                ),
                "fits": "zero",
                "why": (
                    "Once your only ticket is out, it cannot be drawn again. You cannot win both "
                    "draws."
                ),
            },
        ],
        numbers={"n": range(24, 41), "p": span(0.04, 0.12), "q": span(0.15, 0.3)},
        options={
            "equal": Option(
                "It is the same as the product.",
                "That needs independence. Here, learning of the first event changes the chance of "
                "the second.",
            ),
            "higher": Option(
                "It is higher than the product.",
                "That needs the first event to make the second more probable, and here it does "
                "not.",
            ),
            "lower": Option(
                "It is lower, but still above 0.",
                "That needs the first event to make the second less probable and yet leave it "
                "possible. Work out the second, given the first.",
            ),
            "zero": Option(
                "It is 0, unlike the product.",
                "That needs the events to be mutually exclusive, and these can happen together.",
            ),
        },
        right="fits",
        working=[
            "The product rule always holds: P(both) = P(first) × P(second given first).",
            "So suppose that the first has happened. What is the chance of the second now?",
            "{why}",
        ],
    ),
]
