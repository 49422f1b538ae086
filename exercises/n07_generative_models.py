"""Models that make data, their parameters, and likelihood by simulation."""

import numpy as np

import solutions_lib as lib
from bayes_course.exercises import bands, draws
from bayes_course.exercises.kinds import Arguments, Choice, Function, Mistake, Number
from coursekit.compare import Band

# From the small bucket and from the large one, when the balls stay out.
THREE_BLACKS = [3 / 4 * 2 / 3 * 1 / 2, 300 / 400 * 299 / 399 * 298 / 398]


def balls_drawn(n_black: int, n_white: int, n: int) -> Band:
    return bands.sample([0, 1], [float(lib.urn_probability(n_white, n_black)), 1], n)


def share_of_matches(theta: float, heads: int, tails: int, runs: int) -> Band:
    return bands.average(lib.binomial_probability(theta, heads, tails), runs)


def short_run(rng: np.random.Generator) -> Arguments:
    theta, n = draws.number(rng), draws.count(rng, 2, 5)
    heads = int(rng.binomial(n, theta))
    return theta, heads, n - heads, 100 * draws.count(rng, 25, 35)


urn_probability = Function(
    name="urn_probability",
    reference=lib.urn_probability,
    examples=[(3, 1), (2, 8), (5, 7)],
    draw=lambda rng: (draws.count(rng), draws.count(rng)),
    edges={
        "no black balls": lambda rng: (0, draws.count(rng)),
        "no white balls": lambda rng: (draws.count(rng), 0),
    },
    mistakes=[
        Mistake(
            "gave the odds for the probability",
            "You compared the black balls with the white ones, which gives the odds. "
            "A probability compares them with all the balls.",
            lambda n_black, n_white: n_black / n_white,
        ),
        Mistake(
            "gave the probability of white",
            "That is the probability of a white ball. The exercise asks for black.",
            lambda n_black, n_white: n_white / (n_black + n_white),
        ),
        Mistake(
            "gave the probability of one particular ball",
            "That is the chance of drawing one particular ball. Any of the black ones will do.",
            lambda n_black, n_white: 1 / (n_black + n_white),
        ),
        Mistake(
            "left out the brackets",
            "Python divides before it adds. Put brackets round the whole denominator.",
            lambda n_black, n_white: n_black / n_black + n_white,
        ),
    ],
    hints=[
        "Every ball is equally likely. How many balls are there to choose from?",
        "You want the black balls as a share of all the balls.",
    ],
    why="Each ball has the same chance, so a colour's probability is its share of the bucket.",
)

draw_balls = Function(
    name="draw_balls",
    reference=balls_drawn,
    simulation=True,
    examples=[(3, 1, 2000), (2, 8, 2000), (1, 2, 2500)],
    draw=lambda rng: (draws.count(rng, 1, 9), draws.count(rng, 1, 9), draws.count(rng, 2000, 2500)),
    mistakes=[
        Mistake(
            "wrote 1 for white",
            "Your 1s come up as often as white balls should. Here 1 stands for black.",
            lambda n_black, n_white, n, rng: rng.binomial(1, n_white / (n_black + n_white), n),
        ),
        Mistake(
            "made both colours equally likely",
            "You picked each colour half of the time. It is each ball that is equally likely.",
            lambda n_black, n_white, n, rng: rng.integers(0, 2, n),
        ),
        Mistake(
            "did not put the balls back",
            "Your draws stop when the bucket is empty. Each ball goes back before the next draw.",
            lambda n_black, n_white, n, rng: rng.permutation([1] * n_black + [0] * n_white)[:n],
        ),
        Mistake(
            "returned one number for all the draws",
            "You returned a single number. Return the draws themselves, all `n` of them.",
            lambda n_black, n_white, n, rng: rng.binomial(n, n_black / (n_black + n_white)),
        ),
        Mistake(
            "counted one ball too many as black",
            "Black comes up too often, by one ball's worth. "
            "If you number the balls from 0, which is the last black one?",
            lambda n_black, n_white, n, rng: rng.integers(0, n_black + n_white, n) <= n_black,
        ),
        Mistake(
            "compared the random numbers with a count",
            "Every draw came out black. A number from `rng.random` is always below 1, so compare "
            "it with the probability of black, and not with a count of balls.",
            lambda n_black, n_white, n, rng: rng.random(n) < n_black,
        ),
        Mistake(
            "repeated one draw",
            "All the draws of a call are the same colour. Each needs a random number of its own.",
            lambda n_black, n_white, n, rng: [rng.random() < n_black / (n_black + n_white)] * n,
        ),
    ],
    hints=[
        "A number from `rng.random` falls below 0.75 three times in four.",
        "Get `n` random numbers, and call a draw black if its number is below the chance of black.",
    ],
    why="A number spread evenly between 0 and 1 falls below p with probability p. "
    "A fresh number for each draw plays the part of putting the ball back and stirring.",
)

telling_buckets_apart = Choice(
    name="telling_buckets_apart",
    answer="D",
    mistakes=[
        Mistake(
            "took a count for a probability",
            "The large bucket has more white balls too. Try `urn_probability` on both.",
            "A",
        ),
        Mistake(
            "confused the size of the bucket with the size of the sample",
            "It is a small number of draws that makes a share wander, and you draw as often from "
            "each bucket. What is the chance of black on any one draw?",
            "B",
        ),
        Mistake(
            "thought a small bucket remembers its last draw",
            "The same ball does come up more often, but you see only its colour. "
            "Just after a black ball goes back, what is the chance of black in each bucket?",
            "C",
        ),
    ],
    hints=[
        "Work out the probability of black on the first draw, for each bucket.",
        "The ball goes back. Now do the same for the second draw, and for the hundredth.",
    ],
    why="Both buckets give black with probability 3/4 on every draw, whatever came before. Their "
    "parameters differ but their probabilities do not, so no number of draws can separate them.",
)

white_ball_ratio = Number(
    name="white_ball_ratio",
    answer=lib.urn_probability(6, 2) / lib.urn_probability(6, 14),
    decimals=2,
    mistakes=[
        Mistake(
            "compared counts in place of probabilities",
            "The buckets hold equally many white balls, but not the same share of white.",
            1,
        ),
        Mistake(
            "turned the ratio upside down",
            "That is the second bucket's probability over the first's. Turn it round.",
            0.4,
        ),
        Mistake(
            "scored a ball that was not drawn",
            "You compared the chances of black. Score each bucket on the ball that you saw.",
            0.25 / 0.7,
        ),
        Mistake(
            "subtracted the likelihoods",
            "That is the difference of the two probabilities. 'How many times' asks for a ratio.",
            0.45,
        ),
    ],
    hints=[
        "Find the probability of a white ball from each bucket.",
        "Divide the first bucket's probability of white by the second's.",
    ],
    why="White has probability 6/8 from the first bucket and 6/20 from the second. "
    "The ball favours the first, though either could have produced it.",
)

copied_given_yes = Number(
    name="copied_given_yes",
    answer=lib.bayes_rule([0.15, 0.85], [1, 1 / 3])[0],
    mistakes=[
        Mistake(
            "gave the probability of the data",
            "That is the share of all students who say yes. What part of them have copied?",
            0.15 + 0.85 / 3,
        ),
        Mistake(
            "ignored the base rate",
            "You started from even odds. Far fewer than half of the students have copied.",
            lib.bayes_rule([0.5, 0.5], [1, 1 / 3])[0],
        ),
        Mistake(
            "took the answer for no evidence",
            "That was the probability before she spoke. Are copiers and the others equally "
            "likely to say yes?",
            0.15,
        ),
        Mistake(
            "left out one way of saying yes",
            "A student who has copied says yes when the die forces it, too. Follow her through "
            "all six faces.",
            lib.bayes_rule([0.15, 0.85], [2 / 3, 1 / 3])[0],
        ),
        Mistake(
            "gave the chance of a truthful answer",
            "That is the chance, before anyone speaks, that the die asks for the truth. The "
            "question is about copying.",
            2 / 3,
        ),
    ],
    hints=[
        "There are two hypotheses about her. Under each, follow the six faces of the die to an "
        "answer.",
        "Multiply each hypothesis's probability of a yes by its base rate, and normalise.",
    ],
    why="A copier always says yes, and anyone else does so one time in three. A yes triples the "
    "odds, from 15 to 85 up to 45 to 85, so she is still more likely than not to be "
    "innocent.",
)

small_bucket_given_blacks = Number(
    name="small_bucket_given_blacks",
    answer=lib.bayes_rule([0.5, 0.5], THREE_BLACKS)[0],
    mistakes=[
        Mistake(
            "put the balls back",
            "That would be right if each ball went back. Here every draw changes what is left.",
            0.5,
        ),
        Mistake(
            "gave the likelihood for the posterior",
            "That is the chance of three black balls from the small bucket. Set it against the "
            "large one.",
            THREE_BLACKS[0],
        ),
        Mistake(
            "gave the odds for the probability",
            "That is the ratio of the two likelihoods. Turn those odds into a probability.",
            THREE_BLACKS[0] / THREE_BLACKS[1],
        ),
        Mistake(
            "kept the size of the bucket fixed",
            "You took the black balls away, but not from the total. The bucket shrinks as well.",
            lib.bayes_rule([0.5, 0.5], [6 / 4**3, 300 * 299 * 298 / 400**3])[0],
        ),
        Mistake(
            "answered for the other bucket",
            "That is the probability of the large bucket. Which one runs short of black balls?",
            lib.bayes_rule([0.5, 0.5], THREE_BLACKS)[1],
        ),
    ],
    hints=[
        "For each bucket, write down what it holds before the first, second and third draws.",
        "Multiply the three chances of black to get each bucket's likelihood. Then use Bayes' "
        "rule.",
    ],
    why="The small bucket gives three blacks with probability 3/4 × 2/3 × 1/2, and the large one "
    "with nearly 3/4 cubed. Once balls stay out, the size of the bucket reaches the data.",
)

simulated_likelihood = Function(
    name="simulated_likelihood",
    reference=share_of_matches,
    simulation=True,
    examples=[(0.7, 2, 1, 3000), (0.6, 3, 2, 3000), (0.2, 1, 3, 3000), (0.9, 2, 0, 3000)],
    draw=short_run,
    mistakes=[
        Mistake(
            "counted runs with at least that many heads",
            "You also counted runs with more heads than the data. A match has exactly as many.",
            lambda theta, heads, tails, runs, rng: np.mean(
                rng.binomial(heads + tails, theta, runs) >= heads
            ),
        ),
        Mistake(
            "swapped heads and tails",
            "Your tack lands tails with probability `theta`, or you matched the wrong count.",
            lambda theta, heads, tails, runs, rng: np.mean(
                rng.binomial(heads + tails, theta, runs) == tails
            ),
        ),
        Mistake(
            "demanded one particular order",
            "You counted only runs in one particular order. Any order with these counts matches.",
            lambda theta, heads, tails, runs, rng: np.mean(
                ((rng.random((runs, heads + tails)) < theta) == [1] * heads + [0] * tails).all(1)
            ),
        ),
        Mistake(
            "returned the number of matches",
            "That is how many runs matched. Return them as a share of all the runs.",
            lambda theta, heads, tails, runs, rng: np.sum(
                (rng.random((runs, heads + tails)) < theta).sum(axis=1) == heads
            ),
        ),
        Mistake(
            "returned the share of heads",
            "That is the share of flips that were heads, which only gives `theta` back. "
            "Judge each run as a whole: does it match the data or not?",
            lambda theta, heads, tails, runs, rng: np.mean(
                rng.random((runs, heads + tails)) < theta
            ),
        ),
        Mistake(
            "counted the heads of all the runs together",
            "No run ever matched. Did you add up the whole table at once? "
            "Each run needs its own count of heads, and a run is one row.",
            lambda theta, heads, tails, runs, rng: np.mean(
                np.sum(rng.random((runs, heads + tails)) < theta) == heads
            ),
        ),
    ],
    hints=[
        "Start with one run. How many flips does it have, and how do you count its heads?",
        "Loop over the runs, or make a table of flips with a row for each run and sum the rows.",
        "Compare each run's count with `heads`. The mean of a Boolean array is its share of True.",
    ],
    why="Over many runs, the share in which something happens settles near its probability. "
    "So any model that you can run can be scored against data, even without a formula.",
)

bucket_notes_error = Choice(
    name="bucket_notes_error",
    answer="B",
    mistakes=[
        Mistake(
            "objected to a parameter that is a count",
            "A parameter may be a count. Follow the lines as written for 3 black balls and "
            "1 white, and see which quantity first comes out wrong.",
            "A",
        ),
        Mistake(
            "blamed the formula for black",
            "That formula has the same form as your `urn_probability`. "
            "Is its denominator, as the notes define it, really the number of balls?",
            "C",
        ),
        Mistake(
            "blamed the formula for white",
            "That formula is sound if its symbols mean what they should. Do they?",
            "D",
        ),
    ],
    hints=[
        "Take 3 black balls and 1 white. Write down each quantity exactly as the notes say.",
        "The bucket has two colours. Where does the number of white balls come in?",
    ],
    why="The second parameter should count the white balls. As written the two are always equal, "
    "so every bucket gives 1/2. Trying a lopsided case is a quick way to catch such a slip.",
)

EXERCISES = [
    urn_probability,
    draw_balls,
    telling_buckets_apart,
    white_ball_ratio,
    copied_given_yes,
    small_bucket_given_blacks,
    simulated_likelihood,
    bucket_notes_error,
]
