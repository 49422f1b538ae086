"""Problems with drawn numbers for lesson 31."""

import numpy as np

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

TRUE_OF_THE_THEFTS = {
    "prior": "The manager had guessed two a day, so my Gamma prior is worth 2 thefts in 1 day.",
    "result": "The rate is about {rate} a day, with a 95% credible interval of {low} to {high}.",
    "check": "Replicates vary about as much as the real counts, with a p-value of 0.4.",
    "conclusion": "So expect about {rate} a day in this shop, apart from any that go unseen.",
}

PROBLEMS = [
    Problem(
        name="stock_the_stall",
        lesson="31",
        title="From a posterior to a decision",
        story=(
            "You run a stall, and have a posterior predictive distribution for tomorrow's demand "
            "for wedding cakes: none with probability {none}, one with probability {one}, and "
            "otherwise two. A cake costs you {cost} crowns to bake and sells for {price}. An "
            "unsold cake is worth nothing. What is your expected profit, in crowns, if you bake "
            "two?"
        ),
        numbers={
            "none": span(0.1, 0.3, 0.05),
            "one": span(0.25, 0.5, 0.05),
            "cost": range(20, 46, 5),
            "price": range(70, 131, 10),
        },
        reference=lambda none, one, cost, price: np.dot(
            [none, one, 1 - none - one], price * np.arange(3) - 2 * cost
        ),
        working=[
            "Two cakes are wanted with probability `two = 1 - none - one`.",
            "You expect to sell `sold = 1 * one + 2 * two`.",
            "You pay for both cakes whatever happens: `answer = price * sold - 2 * cost`.",
        ],
        mistakes=[
            Mistake(
                "paid only for what was sold",
                "An unsold cake still had to be baked.",
                "(price - cost) * sold",
            ),
            Mistake(
                "planned for the best case",
                "That is the profit if both cakes sell. Average over the demand.",
                "2 * (price - cost)",
            ),
            Mistake(
                "left out the cost",
                "That is the expected takings. Take off the cost of baking.",
                "price * sold",
            ),
        ],
        decimals=1,
        probability=False,
    ),
    Problem(
        name="two_priors",
        lesson="31",
        title="Does the prior matter?",
        story=(
            "In your survey, {h} of {n} hedgehogs used a garden tunnel. For the report you try "
            "two priors for the share that do: the uniform one, and a sceptic's Beta({alpha}, "
            "{beta}). By how much is the posterior mean lower under the sceptic's prior?"
        ),
        numbers={"h": range(8, 19), "n": range(20, 41), "alpha": [2, 3], "beta": range(8, 21)},
        only_if="answer > 0.02",
        reference=lambda h, n, alpha, beta: (
            lib.laplace_estimate(h, n - h) - lib.beta_predictive(alpha, beta, h, n - h)
        ),
        working=[
            "Under the uniform prior, Beta(1, 1), the posterior mean is "
            "`flat = (1 + h) / (2 + n)`.",
            "Under the sceptic's it is `sceptic = (alpha + h) / (alpha + beta + n)`.",
            "The difference is `answer = flat - sceptic`. If a gap of that size would change your "
            "conclusion, the report must say so.",
        ],
        mistakes=[
            Mistake(
                "took the uniform prior's mean for the MLE",
                "Under the uniform prior the posterior mean is not the observed share: it adds "
                "one of each outcome.",
                "h / n - sceptic",
            ),
            Mistake(
                "compared the priors",
                "That is the gap between the prior means. Update both on the data first.",
                "0.5 - alpha / (alpha + beta)",
            ),
        ],
    ),
    Judgement(
        name="which_likelihood",
        lesson="31",
        title="Which likelihood?",
        story="{setting} Which likelihood should the analysis start with?",
        cases=[
            {"setting": setting, "fits": fits, "one": one}
            for fits, setting, one in [
                (
                    "binomial",
                    "For each of {n} firings, a potter knows how many pots went in, from 5 to 20, "
                    "and how many of them cracked. Often it is half. She wants to know the risk.",
                    "a number of cracked pots, out of a known number",
                ),
                (
                    "binomial",
                    "A vet tests {k} cows in each of {n} herds, and notes how many carry a common "
                    "parasite. He wants to know how widespread it is.",
                    "a number of carriers, out of {k}",
                ),
                (
                    "binomial",
                    "In each of {n} sittings, a taster is given {k} pairs of wines, and scores a "
                    "point whenever she picks the dearer. You want to know how good she is.",
                    "a number of right picks, out of {k}",
                ),
                (
                    "multinomial",
                    "A blood bank notes whether each of {n} donors is of group A, B, AB or O. It "
                    "wants to know what mix to expect.",
                    "one of four groups",
                ),
                (
                    "multinomial",
                    "A town asks {n} people how they get to work, and codes the replies as 1 for "
                    "on foot, 2 for bus, 3 for car and 4 for bicycle. It wants to know its habits.",
                    "one of four ways to travel, whose codes are only names",
                ),
                (
                    "multinomial",
                    "A chess player records each of {n} games as won, drawn or lost. She wants to "
                    "forecast how the next will end.",
                    "one of three results",
                ),
                (
                    "poisson",
                    "For each of {n} weeks, a lifeboat station knows how often it was called out. "
                    "In many weeks it never was. It wants to know how busy it will be.",
                    "a count of calls, with no number of tries behind it",
                ),
                (
                    "poisson",
                    "A weaver inspects {n} rolls of cloth, of known lengths, and finds from 0 to "
                    "{k} flaws in each. She wants to know how good the loom is.",
                    "a count of flaws, which might have been any number, in a known length",
                ),
                (
                    "poisson",
                    "A camera by a pond runs for {n} nights, and its owner notes how many times an "
                    "otter goes by: mostly once or not at all. He wants to know what to expect.",
                    "a count of visits, with no number of tries behind it",
                ),
                (
                    "normal",
                    "A surveyor finds the height of one tower {n} times, to the nearest "
                    "centimetre, and her results differ. She wants to know how tall it is.",
                    "a height, which rounding does not turn into a count",
                ),
                (
                    "normal",
                    "A coach times {n} runners before and after a month at altitude, and takes "
                    "each one's change in seconds. He wants to know whether it helps.",
                    "a change in time, which may have either sign",
                ),
                (
                    "normal",
                    "A dairy finds the percentage of fat in each of {n} churns of milk, and all "
                    "are near 4. It wants to know how rich its milk is.",
                    "a measured percentage, with no tries behind it",
                ),
            ]
        ],
        numbers={"n": range(30, 81, 5), "k": [6, 8, 10, 12]},
        options={
            "binomial": Option(
                "A binomial",
                "That is for a known number of tries, each a yes or a no. Here one observation is "
                "{one}.",
            ),
            "multinomial": Option(
                "A multinomial, over three or more kinds",
                "That is for outcomes that are kinds, and not amounts. Here one observation is "
                "{one}.",
            ),
            "poisson": Option(
                "A Poisson",
                "That is for a count of events with no ceiling. Here one observation is {one}.",
            ),
            "normal": Option(
                "A Normal",
                "That is for a measurement on a smooth scale. Here one observation is {one}.",
            ),
        },
        right="fits",
        working=[
            "Start from what one observation is: successes out of a known number, one of several "
            "kinds, a count with no ceiling, or a measurement.",
            "Here it is {one}.",
        ],
    ),
    Judgement(
        name="what_the_analysis_lacks",
        lesson="31",
        title="Marking a report",
        story=(
            "A student reports on {n} days of a shop's thefts. \"I took the counts to be Poisson. "
            '{prior} {result} {check} {conclusion}" Which part is at fault?'
        ),
        cases=[
            TRUE_OF_THE_THEFTS | {"fault": part, part: sentence, "why": why}
            for part, sentence, why in [
                (
                    "prior",
                    "My Gamma prior is centred on these days' average, and is worth a month.",
                    "A prior that is taken from the data counts them twice.",
                ),
                (
                    "prior",
                    "I tried ten Gamma priors, and kept the one that gave the narrowest interval.",
                    "A prior needs a reason that does not come from the answer that it gives.",
                ),
                (
                    "result",
                    "The 95% interval for the rate is {low} to {high}, so 95% of days have that "
                    "many thefts.",
                    "The interval is for the rate. Single days vary far more.",
                ),
                (
                    "result",
                    "The 95% interval is {low} to {high} a day, so the rate cannot lie outside it.",
                    "A 95% interval leaves one chance in twenty that the rate is outside it.",
                ),
                (
                    "check",
                    "Replicates match the real mean, with a p-value of 0.5, so a Poisson fits.",
                    "The rate was fitted to the mean, so that check could not fail.",
                ),
                (
                    "check",
                    "The p-value for the variance is 0.4, so the model has a 40% chance of being "
                    "true.",
                    "A p-value is a share of replicates, and not the probability of the model.",
                ),
                (
                    "conclusion",
                    "As the check passed, the staff cannot have missed any thefts.",
                    "Thefts that go unseen every day would lower the rate, and fail no check.",
                ),
                (
                    "conclusion",
                    "So every shop in the country has about {rate} thefts a day.",
                    "The data come from one shop, and say nothing of how shops differ.",
                ),
            ]
        ],
        numbers={
            "n": range(50, 101, 10),
            "rate": span(1.6, 3.2, 0.1),
            "low": "round(rate - 2 * sqrt(rate / n), 1)",
            "high": "round(rate + 2 * sqrt(rate / n), 1)",
        },
        options={
            "prior": Option(
                "The choice of the prior",
                "That part is sound. It is stated in full, and its reason comes from outside the "
                "data.",
            ),
            "result": Option(
                "The statement of the result",
                "That part is sound. It gives an estimate and an interval, and says what they are "
                "for.",
            ),
            "check": Option(
                "The check of the model",
                "That part is sound. A Poisson is not fitted to the variance, so it could have "
                "failed.",
            ),
            "conclusion": Option(
                "The closing conclusion",
                "That part is sound. It keeps to this shop, and names a limit that no check could "
                "show.",
            ),
        },
        right="fault",
        working=[
            "Take the parts in turn. Does the prior come from outside the data? Is the interval "
            "read rightly? Could the check have failed? Does the conclusion claim too much?",
            "{why}",
        ],
    ),
]
