"""Problems with drawn numbers for lesson 39."""

import scipy

import solutions_lib as lib
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span


def posterior_sd(m: float, s: float, a: int, b: int, c: int) -> float:
    alpha, beta = lib.gamma_update(*lib.gamma_from_spread(m, s), [a, b, c], [1, 1, 1])
    return float(scipy.stats.gamma.std(alpha, scale=1 / beta))


PROBLEMS = [
    Problem(
        name="read_a_normal_model",
        lesson="39",
        title="Reading a model",
        story=(
            'A PyMC model has two lines. The first is w = pm.Normal("w", mu={m}, sigma={s}). The '
            'second is pm.Normal("y", mu=w, sigma={e}, observed=[{y1}, {y2}]). Apart from Monte '
            "Carlo error, what will the summary give as the mean of w?"
        ),
        numbers={
            "m": range(40, 51),
            "s": range(2, 7),
            "e": range(3, 8),
            "y1": range(50, 55),
            "y2": range(55, 59),
        },
        only_if="y1 - m < 2 * (s + e) / 1.5",
        decimals=2,
        probability=False,
        reference=lambda m, s, e, y1, y2: lib.normal_update(m, s, e, [y1, y2])[0],
        working=[
            "The line without data is the prior. Its precision is `prior = 1 / s**2`.",
            "The other is the likelihood, and each of its two values has precision "
            "`each = 1 / e**2`.",
            "Weigh by precision: `answer = (prior * m + each * (y1 + y2)) / (prior + 2 * each)`.",
        ],
        mistakes=[
            Mistake(
                "took sigma for a variance",
                "PyMC's sigma is a standard deviation, so a precision is 1 over its square.",
                "(m / s + (y1 + y2) / e) / (1 / s + 2 / e)",
            ),
            Mistake(
                "counted the data as one value",
                "Each observed value has a term of its own in the likelihood.",
                "(prior * m + each * (y1 + y2) / 2) / (prior + each)",
            ),
            Mistake(
                "left out the prior",
                "That is the mean of the data. The model's first line has a say too.",
                "(y1 + y2) / 2",
            ),
        ],
    ),
    Problem(
        name="draws_for_a_digit",
        lesson="39",
        title="Reading a summary",
        story=(
            "After {draws} draws, with no divergences, ArviZ's row for a slope has mean {mean}, "
            "sd {sd}, mcse_mean {mcse} and r_hat 1.00. How many draws in all should bring the "
            "Monte Carlo error of the mean down to {goal}?"
        ),
        numbers={
            "draws": [4000, 6000, 8000],
            "mean": span(1.1, 2.9, 0.1),
            "sd": span(0.45, 0.6),
            "mcse": [0.012, 0.014, 0.016, 0.018, 0.02],
            "goal": [0.002, 0.004, 0.005],
        },
        decimals=0,
        probability=False,
        reference=lambda draws, sd, mcse, goal: round(draws * (sd / goal) ** 2 / (sd / mcse) ** 2),
        working=[
            "The Monte Carlo error is mcse_mean. It must fall by a factor of "
            "`factor = mcse / goal`.",
            "It falls with the square root of the run, so that takes "
            "`answer = round(draws * factor**2)` draws.",
        ],
        mistakes=[
            Mistake(
                "thought that the error falls in proportion to the draws",
                "Halving the Monte Carlo error takes four times the draws.",
                "round(draws * factor)",
            ),
            Mistake(
                "took the posterior's sd for the error",
                "The sd is the doubt that the data leave. No number of draws will lower it.",
                "round(draws * (sd / goal)**2)",
            ),
            Mistake(
                "took the draws for independent",
                "That is the effective sample size that is needed. These draws are worth less.",
                "round((sd / goal)**2)",
            ),
        ],
    ),
    Problem(
        name="one_leapfrog_step",
        lesson="39",
        title="One leapfrog step",
        story=(
            "A posterior is Normal, with mean 0 and standard deviation {sd}. A Hamiltonian sampler "
            "is at position {x}, with a speed of {speed} in the positive direction. Where is it "
            "after one leapfrog step of size {step}?"
        ),
        numbers={
            "sd": [0.5, 0.6, 0.8, 1.5],
            "x": span(0.4, 1.0, 0.1),
            "speed": span(0.5, 1.5, 0.1),
            "step": [0.2, 0.3, 0.4],
        },
        probability=False,
        reference=lambda sd, x, speed, step: lib.leapfrog(
            lambda position: -position / sd**2, [x, speed], step, 1
        )[0],
        working=[
            "The gradient of the log density points back towards 0, and has size "
            "`pull = x / sd**2`.",
            "Half a step of it leaves a speed of `midway = speed - step / 2 * pull`.",
            "A whole step at that speed ends at `answer = x + step * midway`.",
        ],
        mistakes=[
            Mistake(
                "pulled for a whole step",
                "Before the move, the gradient acts for only half a step.",
                "x + step * (speed - step * pull)",
            ),
            Mistake(
                "glided away from the peak",
                "The pull is towards higher density, which is back towards 0.",
                "x + step * (speed + step / 2 * pull)",
            ),
            Mistake(
                "moved before the pull",
                "The speed changes first, and the position moves at the new speed.",
                "x + step * speed",
            ),
        ],
    ),
    Problem(
        name="quiz_foretell_the_summary",
        lesson="39",
        title="Foretell the summary",
        story=(
            "A PyMC model of the owls heard on three nights has two lines. The first is rate = "
            'pm.Gamma("rate", mu={m}, sigma={s}). The second is pm.Poisson("owls", mu=rate, '
            "observed=[{a}, {b}, {c}]). It is sampled with no warnings. Apart from Monte Carlo "
            "error, what will the summary give as the sd of rate?"
        ),
        numbers={
            "m": range(4, 10),
            "s": [1.5, 2, 2.5, 3],
            "a": range(2, 13),
            "b": range(2, 13),
            "c": range(2, 13),
        },
        only_if="s < 0.6 * m and abs((a + b + c) / 3 - m) < 2 * s "
        "and max(a, b, c) - min(a, b, c) < 7",
        reference=posterior_sd,
        working=[
            "PyMC's mu and sigma are the prior's mean and standard deviation, so it has "
            "β = `beta = m / s**2` and α = `alpha = m * beta`.",
            "The posterior is worth `owls = alpha + a + b + c` owls in `nights = beta + 3` nights.",
            "The summary's sd is the posterior's: `answer = sqrt(owls) / nights`.",
        ],
        mistakes=[
            Mistake(
                "took mu and sigma for α and β",
                "Here they are the Gamma's mean and standard deviation. Find α and β from them.",
                "sqrt(m + a + b + c) / (s + 3)",
            ),
            Mistake(
                "counted the data as one value",
                "Each observed count brings a night of exposure.",
                "sqrt(owls) / (beta + 1)",
            ),
            Mistake(
                "returned the variance", "That is the variance. Take its square root.", "answer**2"
            ),
        ],
        probability=False,
        quiz=True,
    ),
]
