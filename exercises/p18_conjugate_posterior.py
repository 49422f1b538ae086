"""Problems with drawn numbers for lesson 18."""

import scipy

import solutions_lib as lib
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="two_nights_of_moths",
        lesson="18",
        title="Two nights of moths",
        topic="a Beta update",
        story=(
            "Your prior for the share θ of moths in a wood that are dark is Beta({alpha}, "
            "{beta}). On Monday your trap holds {a} dark moths among {m}, and on Tuesday {b} dark "
            "moths among {n}. You update after each night, and end with Beta(α′, β′). What is β′?"
        ),
        numbers={
            "alpha": range(2, 7),
            "beta": range(2, 10),
            "a": range(2, 9),
            "m": range(12, 25),
            "b": range(3, 12),
            "n": range(15, 35),
        },
        only_if="abs(a / m - b / n) < 0.2",
        reference=lambda alpha, beta, a, m, b, n: lib.beta_update(
            *lib.beta_update(alpha, beta, a, m - a), b, n - b
        )[1],
        working=[
            "β collects the moths that are not dark. After Monday it is `monday = beta + (m - a)`.",
            "Monday's posterior is Tuesday's prior: `answer = monday + (n - b)`.",
        ],
        mistakes=[
            Mistake(
                "added all the trials to β",
                "β gains only the moths that are not dark, not the whole catch.",
                "beta + m + n",
            ),
            Mistake(
                "swapped α and β", "That is α′, which collects the dark moths.", "alpha + a + b"
            ),
            Mistake(
                "forgot the earlier data",
                "Tuesday's update starts from Monday's posterior, not from the first prior.",
                "beta + n - b",
            ),
            Mistake(
                "counted the prior twice",
                "The prior goes in once, however many updates follow.",
                "answer + beta",
            ),
        ],
        decimals=0,
        probability=False,
    ),
    Problem(
        name="fair_or_anything",
        lesson="18",
        title="Is the old coin fair?",
        story=(
            "A Roman coin lands heads {h} times and tails {t} times. One model says that it is "
            "fair. The other gives its θ a uniform prior. What is the Bayes factor in favour of "
            "the fair coin?"
        ),
        numbers={"h": range(2, 11), "t": range(2, 9)},
        reference=lambda h, t: lib.fair_coin_bayes_factor(1, 1, h, t),
        working=[
            "There are `n = h + t` flips, so the fair coin gives the sequence probability "
            "`fair = 0.5**n`.",
            "The uniform prior gives it B(h + 1, t + 1), which is "
            "`vague = factorial(h) * factorial(t) / factorial(n + 1)`.",
            "The Bayes factor is `answer = fair / vague`. Above 1 it favours the fair coin, and "
            "below 1 the other model.",
        ],
        mistakes=[
            Mistake(
                "turned the ratio over",
                "That is the factor in favour of the uniform prior.",
                "vague / fair",
            ),
            Mistake(
                "used the best θ for the evidence",
                "You gave the second model its best θ. Its evidence averages over every θ, good "
                "and bad.",
                "fair / ((h / n)**h * (t / n)**t)",
            ),
            Mistake(
                "gave a probability for a Bayes factor",
                "That is the fair coin's posterior probability from even odds. A Bayes factor is "
                "a ratio of evidences.",
                "fair / (fair + vague)",
            ),
        ],
        decimals=2,
        probability=False,
    ),
    Problem(
        name="quiz_otter_cameras",
        lesson="18",
        title="The otter survey",
        story=(
            "An ecologist's prior for the share θ of riverbank sites that have otters is "
            "Beta({alpha}, {beta}). She surveys {m} sites in spring and finds otters at {a}. In "
            "autumn she surveys {n} new sites, and {empty} of them have none. What is the mean of "
            "her posterior after both surveys?"
        ),
        numbers={
            "alpha": range(2, 8),
            "beta": range(2, 10),
            "m": range(12, 26),
            "a": range(3, 12),
            "n": range(15, 31),
            "empty": range(3, 14),
        },
        only_if="abs(a / m - (n - empty) / n) < 0.3",
        reference=lambda alpha, beta, m, a, n, empty: lib.beta_mean(
            *lib.beta_update(alpha, beta, a + n - empty, m - a + empty)
        ),
        working=[
            "α collects the sites with otters: α′ = `yes = alpha + a + (n - empty)`.",
            "β collects those without: β′ = `no = beta + (m - a) + empty`.",
            "The posterior mean is `answer = yes / (yes + no)`.",
        ],
        mistakes=[
            Mistake(
                "ignored the prior",
                "That is the share in the data alone. Add the prior's α and β.",
                "(yes - alpha) / (m + n)",
            ),
            Mistake(
                "swapped heads and tails",
                "The autumn figure counts the sites without otters, so it goes to β.",
                "(alpha + a + empty) / (yes + no)",
            ),
            Mistake(
                "gave the mode for the mean",
                "That is the posterior's peak. The mean takes nothing off α′ and β′.",
                "(yes - 1) / (yes + no - 2)",
            ),
        ],
        quiz=True,
    ),
    Problem(
        name="helmet_count",
        lesson="18",
        title="Counting helmets",
        topic="a Beta update",
        story=(
            "A planner's belief about the share θ of a town's cyclists who wear a helmet is a "
            "Beta with mean {mean} and standard deviation {sd}. She then watches {n} cyclists, "
            "picked at random, and {h} wear one. What is the mean of her posterior?"
        ),
        numbers={
            "mean": span(0.3, 0.6, 0.05),
            "sd": [0.08, 0.1, 0.12, 0.15],
            "n": range(20, 51, 5),
            "h": range(5, 40),
        },
        only_if="0.08 < abs(h / n - mean) < 0.28",
        reference=lambda mean, sd, n, h: lib.beta_predictive(
            *lib.beta_from_mean(
                mean,
                scipy.optimize.brentq(lambda s: lib.beta_sd(mean * s, (1 - mean) * s) - sd, 1, 99),
            ),
            h,
            n - h,
        ),
        working=[
            "A Beta's variance is mean × (1 − mean) / (α + β + 1), so α + β = "
            "`s = mean * (1 - mean) / sd**2 - 1`.",
            "The mean gives α its share of that: `alpha = mean * s`.",
            "The update adds the helmets to α, and the bare heads to β. The posterior mean is "
            "`answer = (alpha + h) / (s + n)`.",
        ],
        mistakes=[
            Mistake(
                "ignored the prior",
                "That is the share in the data alone. Find her α and β, and add the counts to "
                "them.",
                "h / n",
            ),
            Mistake(
                "took the standard deviation for the variance",
                "Square the standard deviation before you use the formula for the variance.",
                "(mean * (mean * (1 - mean) / sd - 1) + h) / (mean * (1 - mean) / sd - 1 + n)",
            ),
            Mistake(
                "added all the trials to β",
                "β gains only the cyclists without a helmet.",
                "(alpha + h) / (s + n + h)",
            ),
        ],
    ),
    Problem(
        name="cracked_tiles",
        lesson="18",
        title="How unsure is the roofer now?",
        topic="a Beta update",
        story=(
            "A roofer's prior for the share θ of a church's many tiles that are cracked is "
            "Beta({alpha}, {beta}). He lifts {n} tiles at random, and {h} are cracked. What is "
            "the standard deviation of his posterior?"
        ),
        numbers={"alpha": [2, 3, 4], "beta": range(6, 13), "n": range(12, 31), "h": range(2, 11)},
        only_if="h < n / 2",
        reference=lambda alpha, beta, n, h: lib.beta_sd(*lib.beta_update(alpha, beta, h, n - h)),
        working=[
            "The posterior has α′ = `a = alpha + h` and β′ = `b = beta + (n - h)`.",
            "Its mean is `mean = a / (a + b)`, and its variance is "
            "`variance = mean * (1 - mean) / (a + b + 1)`.",
            "The standard deviation is `answer = sqrt(variance)`.",
        ],
        mistakes=[
            Mistake(
                "gave the variance for the standard deviation",
                "That is the variance. Take its square root.",
                "variance",
            ),
            Mistake(
                "did not update",
                "That is the spread of his prior. Add the counts to α and β first.",
                "sqrt(alpha * beta / (alpha + beta + 1)) / (alpha + beta)",
            ),
            Mistake(
                "added all the trials to β",
                "β gains only the tiles that are not cracked.",
                "sqrt(a * (b + h) / (a + b + h + 1)) / (a + b + h)",
            ),
        ],
        decimals=4,
    ),
]
