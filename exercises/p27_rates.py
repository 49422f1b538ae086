"""Problems with drawn numbers for lesson 27."""

import solutions_lib as lib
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
            "The Poisson probability is m^k exp(−m) / k!, which is "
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
]
