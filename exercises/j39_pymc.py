"""Judgement problems for lesson 39."""

from bayes_course.exercises.judgements import Judgement, Option

RIGHT_CODE = {
    "first": 'a = pm.Normal("a", mu={mean}, sigma={wide})',
    "second": 'b = pm.Normal("b", mu=0, sigma={narrow})',
    "third": 's = pm.Uniform("s", lower={low}, upper={high})',
    "fourth": 'pm.Normal("y", mu=a + b * x, sigma=s, observed=y)',
}

PROBLEMS = [
    Judgement(
        name="after_the_warnings",
        lesson="39",
        title="What do the diagnostics call for?",
        story=(
            "You fit a hierarchical model of {groups} in PyMC, with four chains and "
            "`target_accept={target}`. {divergences} The highest `r_hat` is {r_hat}, and the "
            "lowest effective sample size is {ess}. You would rather not rewrite the model unless "
            "you must. What should you do next?"
        ),
        cases=[
            {"step": step, "target": target, "divergences": divergences, "why": why}
            for step, targets, divergences, why in [
                (
                    "smaller",
                    [0.8],
                    "In this first run, {few} of the 4,000 draws are divergences.",
                    "Even a few divergences mark a place that the chains may be missing, whatever "
                    "R-hat says. Smaller steps are the first cure, and have not been tried.",
                ),
                (
                    "rewrite",
                    [0.99, 0.995],
                    "It is your third run, and {few} divergences remain, all where the groups' "
                    "spread is small.",
                    "The steps are tiny already, and the neck of the funnel is still too narrow.",
                ),
                (
                    "longer",
                    [0.8, 0.9],
                    "There are no divergences, and the traces roam slowly over the same ground.",
                    "No glide flew off, and the chains are only slow, so more draws will raise the "
                    "effective sample size.",
                ),
                (
                    "check",
                    [0.8, 0.9],
                    "There are no divergences, and the traces all lie over the same ground.",
                    "All three diagnostics pass. They test the computation, and not whether the "
                    "model suits the data.",
                ),
            ]
            for target in targets
        ],
        numbers={
            "groups": ["wards' infections", "counties' radon", "trawlers' catches"],
            "few": range(6, 25),
            "r_hat": "'1.02' if step == 'longer' else '1.00'",
            "luck": range(60, 131),
            "ess": "2 * luck if step == 'longer' else 11 * luck",
        },
        options={
            "smaller": Option(
                "Raise `target_accept`, and sample again.",
                "That is the first cure for divergences, while there is room to raise it. Here "
                "there are either none to cure, or hardly any room.",
            ),
            "rewrite": Option(
                "Write the model in another form, and refit.",
                "That is for divergences that remain after smaller steps have been tried, and "
                "this run has not come to that.",
            ),
            "longer": Option(
                "Keep the settings, and take many more draws.",
                "The effective sample size is above 400 already, so a lack of draws is not a "
                "fault of this run.",
            ),
            "check": Option(
                "Use the draws for a posterior predictive check.",
                "First the run needs no divergences, an R-hat below 1.01 and an effective sample "
                "size of 400. It fails at least one of those.",
            ),
        },
        right="step",
        working=[
            "Look at the divergences first, and at what has been tried against them. Then see "
            "whether R-hat is below 1.01, and the effective sample size at least 400.",
            "{why}",
        ],
    ),
    Judgement(
        name="find_the_wrong_line",
        lesson="39",
        title="From words to PyMC",
        story=(
            "In a regression of y on x, the intercept's prior is Normal, with a mean of {mean} and "
            "a variance of {wide_squared}. The slope's is Normal, with a mean of 0 and a standard "
            "deviation of {narrow}. The prior of σ is flat from {low} to {high}. The data are in "
            "the arrays `x` and `y`. One line of this PyMC model is wrong. Which?"
        ),
        cases=[
            RIGHT_CODE | {"wrong": line, line: code, "why": why}
            for line, code, why in [
                (
                    "first",
                    'a = pm.Normal("a", mu={mean}, sigma={wide_squared})',
                    "gives the variance, where PyMC wants the standard deviation, {wide}",
                ),
                (
                    "first",
                    'a = pm.Normal("a", mu={wide}, sigma={mean})',
                    "has the mean and the standard deviation the wrong way round",
                ),
                (
                    "second",
                    'b = pm.Normal("b", mu=0, sigma={narrow_squared})',
                    "squares a number that was a standard deviation already",
                ),
                (
                    "second",
                    'b = pm.Normal("b", mu=0, sigma={narrow}, observed=x)',
                    "ties the slope to data, though it is an unknown",
                ),
                (
                    "third",
                    's = pm.Uniform("s", lower={low}, upper={width})',
                    "gives the width, as SciPy would want, where PyMC wants the upper limit",
                ),
                (
                    "third",
                    's = pm.Normal("s", mu={low}, sigma={high})',
                    "makes the prior a bell, which is not flat and lets σ be negative",
                ),
                (
                    "fourth",
                    'pm.Normal("y", mu=a + b * x, sigma=s)',
                    "is not tied to the data, so the draws would come from the prior",
                ),
                (
                    "fourth",
                    'pm.Normal("y", mu=a + b * x, sigma=s**2, observed=y)',
                    "gives the variance, where PyMC wants the standard deviation",
                ),
            ]
        ],
        numbers={
            "mean": range(40, 91, 10),
            "wide": [5, 6, 8, 12],
            "wide_squared": "wide**2",
            "narrow": [2, 3, 4],
            "narrow_squared": "narrow**2",
            "low": [1, 2],
            "high": [10, 15, 20],
            "width": "high - low",
        },
        options={
            "first": Option(
                "`{first}`",
                "That line is correct. A variance of {wide_squared} is a sigma of {wide}.",
            ),
            "second": Option(
                "`{second}`", "That line is correct. PyMC's sigma is a standard deviation."
            ),
            "third": Option(
                "`{third}`", "That line is correct. PyMC's Uniform takes its two limits."
            ),
            "fourth": Option(
                "`{fourth}`",
                "That line is correct. Its mean is a + b x, and it is tied to the data.",
            ),
        },
        right="wrong",
        working=[
            "Check each line's distribution, and how PyMC names its parameters. The likelihood, "
            "and no other line, should have `observed=`.",
            "The {wrong} line {why}.",
        ],
    ),
]
