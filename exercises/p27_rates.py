"""Problems with drawn numbers for lesson 27."""

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem

PROBLEMS = [
    Problem(
        name="shooting_stars",
        lesson="27",
        title="Shooting stars",
        story=(
            "Shooting stars come at random, at a steady {rate} an hour. You watch for {minutes} "
            "minutes. What is the probability that you see exactly {k}?"
        ),
        numbers={"rate": range(4, 16), "minutes": [10, 15, 20, 30, 40], "k": [2, 3, 4]},
        only_if="answer > 0.03",
        reference=lambda rate, minutes, k: lib.poisson_probability(k, rate, minutes / 60),
        working=[
            "In that time the expected count is m = `mean = rate * minutes / 60`.",
            "The Poisson probability is mᵏ exp(−m) / k!, which is "
            "`answer = mean**k * exp(-mean) / factorial(k)`.",
        ],
        mistakes=[
            Mistake(
                "ignored the exposure",
                "You used the rate for a whole hour. Scale it to the time that you watch.",
                "rate**k * exp(-rate) / factorial(k)",
            ),
            Mistake("left out the factorial", "Divide by k!.", "mean**k * exp(-mean)"),
        ],
    ),
    Problem(
        name="potholes",
        lesson="27",
        title="Potholes",
        story=(
            "Your prior for the number of potholes per kilometre on a country road is "
            "a Gamma with shape α = {alpha} and rate β = {beta}. You cycle {first} km and count "
            "{a}, then {second} km more and count {b}. The counts are Poisson. What is the "
            "posterior mean of the number per kilometre?"
        ),
        numbers={
            "alpha": range(2, 9),
            "beta": range(2, 5),
            "first": range(2, 6),
            "a": range(5, 20),
            "second": range(3, 9),
            "b": range(8, 30),
        },
        only_if="abs(a / first - b / second) < 1.5 and a / first < 2.5 * alpha / beta",
        reference=lambda alpha, beta, first, a, second, b: lib.gamma_mean(
            *lib.gamma_update(alpha, beta, [a, b], [first, second])
        ),
        working=[
            "α collects the events: α′ = `shape = alpha + a + b`.",
            "β collects the exposure, which here is distance: β′ = "
            "`distance = beta + first + second`.",
            "The posterior mean is α′ / β′ = `answer = shape / distance`.",
        ],
        mistakes=[
            Mistake(
                "ignored the exposure",
                "β gains the kilometres, not the number of stretches.",
                "shape / (beta + 2)",
            ),
            Mistake(
                "gave the MLE",
                "That is the rate in the data alone. Add the prior's α and β.",
                "(a + b) / (first + second)",
            ),
            Mistake(
                "gave the mode for the mean",
                "That is the posterior's peak. The mean takes nothing off α′.",
                "(shape - 1) / distance",
            ),
        ],
        decimals=2,
        probability=False,
    ),
    Problem(
        name="quiet_night",
        lesson="27",
        title="A quiet night",
        story=(
            "A vet's posterior for the rate of emergency calls per night is a Gamma, worth "
            "α = {alpha} calls in β = {beta} nights. Given the rate, calls are Poisson. What is "
            "the probability of at least one call tonight?"
        ),
        numbers={"alpha": range(2, 10), "beta": range(2, 9)},
        reference=lambda alpha, beta: 1 - lib.count_predictive(0, alpha, beta, 1),
        working=[
            "For a known rate λ, no call has probability exp(−λ). Averaged over the posterior, "
            "that is `quiet = (beta / (beta + 1))**alpha`.",
            "At least one call: `answer = 1 - quiet`.",
        ],
        mistakes=[
            Mistake(
                "took f(E[θ]) for E[f(θ)]",
                "You put the mean rate into the Poisson. Average over the rates, since the true "
                "one is unknown.",
                "1 - exp(-alpha / beta)",
            ),
            Mistake(
                "answered for the opposite event",
                "That is the probability of a night with no call.",
                "quiet",
            ),
        ],
    ),
    Problem(
        name="quiz_one_spare_tube",
        lesson="27",
        title="One spare tube",
        story=(
            "A cyclist's punctures come at random, at a steady rate. Her prior for that rate is a "
            "Gamma, worth {alpha} punctures in {beta} km. She then has {k} in {ridden} km. Now she "
            "sets off on a tour of {tour} km. What is the probability that she has at most one "
            "puncture on it?"
        ),
        numbers={
            "alpha": [2, 3],
            "beta": range(1000, 2001, 500),
            "k": range(2, 7),
            "ridden": range(1200, 3001, 100),
            "tour": range(500, 1501, 100),
        },
        reference=lambda alpha, beta, k, ridden, tour: sum(
            lib.count_predictive(count, alpha + k, beta + ridden, tour) for count in (0, 1)
        ),
        working=[
            "The posterior is worth `events = alpha + k` punctures in "
            "`distance = beta + ridden` km.",
            "The next count is negative binomial. No puncture has probability "
            "`none = (distance / (distance + tour))**events`.",
            "Exactly one has `one = events * none * tour / (distance + tour)`.",
            "At most one: `answer = none + one`.",
        ],
        mistakes=[
            Mistake(
                "took f(E[θ]) for E[f(θ)]",
                "You put the mean rate into the Poisson. Average over the rates, since the true "
                "one is unknown.",
                "exp(-events * tour / distance) * (1 + events * tour / distance)",
            ),
            Mistake("left out a case", "At most one takes in no puncture at all.", "one"),
            Mistake(
                "answered for the opposite event",
                "That is the probability of two punctures or more.",
                "1 - answer",
            ),
        ],
        quiz=True,
    ),
    Judgement(
        name="is_it_poisson",
        lesson="27",
        title="Is it Poisson?",
        story="{setting} Does a Poisson with one rate suit these counts?",
        cases=[
            {
                "setting": "A physicist counts a lump of granite's radioactive decays in each of "
                "{n} minutes.",
                "verdict": "suits",
                "why": "Countless atoms each decay by themselves, and the rock does not change.",
            },
            {
                "setting": "A baker stirs hundreds of raisins thoroughly into a dough, cuts it "
                "into {n} equal buns, and counts the raisins in each. They do not stick together.",
                "verdict": "suits",
                "why": "Each raisin lands by itself, and every bun has the same exposure.",
            },
            {
                "setting": "A quiet museum counts the people who come in from two to three o'clock "
                "on each of {n} ordinary Tuesdays. Most come with their families.",
                "verdict": "clumps",
                "why": "One arrival brings others with it, so the counts will vary too much.",
            },
            {
                "setting": "A coastguard counts the people rescued in each of {n} Julys. The risk "
                "has not changed over the years. A boat in trouble may hold one person or twenty.",
                "verdict": "clumps",
                "why": "The boats may be Poisson, but the people come a boatload at a time.",
            },
            {
                "setting": "A garage counts the lone drivers who stop for fuel in each of the 24 "
                "hours of the day, for {n} days. The road is all but empty at night.",
                "verdict": "unsteady",
                "why": "The hours of the night and of the day do not share a rate.",
            },
            {
                "setting": "A clinic counts the people who have slipped and broken a wrist, in "
                "each of {n} months running. The town's pavements are icy all winter.",
                "verdict": "unsteady",
                "why": "The months of winter and of summer do not share a rate.",
            },
            {
                "setting": "A farmer sets {n} clutches of {k} eggs in one incubator, and counts "
                "how many of each hatch. Most eggs do, each regardless of the others.",
                "verdict": "ceiling",
                "why": "Each count is near its limit of {k}, and the failures can be counted too. "
                "That is a binomial.",
            },
            {
                "setting": "On each of {n} days, a steady archer shoots {k} arrows and counts her "
                "hits. She hits about four times in five, whatever the last arrow did.",
                "verdict": "ceiling",
                "why": "Each count is near its limit of {k}, and the misses can be counted too. "
                "That is a binomial.",
            },
        ],
        numbers={"n": range(24, 61, 6), "k": [6, 8, 10, 12]},
        options={
            "suits": Option(
                "Yes: it is a reasonable model to begin with.",
                "A Poisson needs events that come singly, at a steady rate, with no ceiling in "
                "sight. The story denies one of those.",
            ),
            "clumps": Option(
                "No: the events tend to come in bunches.",
                "Nothing in the story makes one event bring others with it.",
            ),
            "unsteady": Option(
                "No: the rate differs from count to count.",
                "Counts differ even at one rate. Nothing in the story marks out some of these as "
                "having a higher rate than others.",
            ),
            "ceiling": Option(
                "No: each count is out of a few fixed tries.",
                "There is no small number of tries here, of which the rest could be counted as "
                "failures.",
            ),
        },
        right="verdict",
        working=[
            "Ask three things. Has the count a ceiling that it comes near? Is the rate the same "
            "for every count? Does one event make another more likely?",
            "{why}",
        ],
    ),
]
