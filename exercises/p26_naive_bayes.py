"""Problems with drawn numbers for lesson 26."""

import solutions_lib as lib
from bayes_course.exercises.judgements import Judgement, Option
from bayes_course.exercises.kinds import Mistake
from bayes_course.exercises.problems import Problem, span

PROBLEMS = [
    Problem(
        name="spam_clues",
        lesson="26",
        title="One word there, one word missing",
        story=(
            'Of your mail, {prior:%} is spam. The word "prize" is in {a:%} of spam and {b:%} of '
            'other mail. The word "meeting" is in {c:%} of spam and {d:%} of other mail. A '
            'message has "prize" and does not have "meeting". By naive Bayes, what is the '
            "probability that it is spam?"
        ),
        numbers={
            "prior": span(0.1, 0.4, 0.05),
            "a": span(0.2, 0.5, 0.05),
            "b": span(0.03, 0.1),
            "c": span(0.05, 0.15, 0.05),
            "d": span(0.3, 0.6, 0.05),
        },
        reference=lambda prior, a, b, c, d: lib.naive_bayes_posterior(
            [prior, 1 - prior], [[a, b], [1 - c, 1 - d]]
        )[0],
        working=[
            "Within a class the clues multiply, and a missing word is a clue too. Spam: "
            "`spam = prior * a * (1 - c)`.",
            "Other mail: `other = (1 - prior) * b * (1 - d)`.",
            "Normalise: `answer = spam / (spam + other)`.",
        ],
        mistakes=[
            Mistake(
                "ignored an absent feature",
                'The absence of "meeting" is a clue as well, since other mail has that word more '
                "often.",
                "prior * a / (prior * a + (1 - prior) * b)",
            ),
            Mistake(
                "took an absent feature as present",
                'The message does not have "meeting", so use the probabilities of its absence.',
                "prior * a * c / (prior * a * c + (1 - prior) * b * d)",
            ),
            Mistake(
                "ignored the base rate",
                "You left out how much of your mail is spam.",
                "a * (1 - c) / (a * (1 - c) + b * (1 - d))",
            ),
        ],
    ),
    Problem(
        name="forecasters_score",
        lesson="26",
        title="Scoring the forecaster",
        story=(
            "A forecaster gives rain the probabilities {a} on Friday, {b} on Saturday and {c} on "
            "Sunday. It rains on Friday and on Sunday, and Saturday is dry. What is her mean log "
            "loss, in natural logarithms?"
        ),
        numbers={"a": span(0.55, 0.95, 0.05), "b": span(0.1, 0.4, 0.05), "c": span(0.1, 0.6, 0.05)},
        reference=lambda a, b, c: lib.held_out_log_loss([a, b, c], [1, 0, 1]),
        working=[
            "Each day costs −ln of the probability that she gave to what happened. Friday: "
            "`friday = -ln(a)`.",
            "Saturday was dry: `saturday = -ln(1 - b)`. Sunday: `sunday = -ln(c)`.",
            "The mean is `answer = (friday + saturday + sunday) / 3`.",
        ],
        mistakes=[
            Mistake(
                "scored the forecast, not the outcome",
                "Saturday was dry, so score the probability that she gave to a dry day.",
                "(friday - ln(b) + sunday) / 3",
            ),
            Mistake(
                "summed in place of averaging",
                "That is the total. Divide by the number of days.",
                "3 * answer",
            ),
            Mistake(
                "used logarithms to base 10",
                "You used base 10. The natural logarithm is ln on a calculator, and np.log in "
                "Python.",
                "answer / ln(10)",
            ),
        ],
        probability=False,
    ),
    Problem(
        name="quiz_whose_nest",
        lesson="26",
        title="Whose egg is it?",
        story=(
            "In a marsh, {prior:%} of the eggs in warblers' nests are cuckoos'. An egg is blue, "
            "green or grey, and is either spotted or plain. Of a museum's {cuckoos} cuckoos' eggs, "
            "{a} are grey and {b} are spotted. Of its {warblers} warblers' eggs, none is grey and "
            "{c} are spotted. You learn a naive Bayes classifier's tables from the museum, with an "
            "imagined count of 1 for each value. What probability does it give that a plain grey "
            "egg from the marsh is a cuckoo's?"
        ),
        numbers={
            "prior": span(0.04, 0.15),
            "cuckoos": range(9, 16),
            "a": range(3, 8),
            "b": range(2, 7),
            "warblers": range(14, 26),
            "c": range(8, 14),
        },
        reference=lambda prior, cuckoos, a, b, warblers, c: lib.naive_bayes_posterior(
            [prior, 1 - prior],
            [
                [
                    lib.dirichlet_predictive([1, 1, 1], [grey, eggs - grey, 0])[0]
                    for grey, eggs in [(a, cuckoos), (0, warblers)]
                ],
                [lib.laplace_estimate(cuckoos - b, b), lib.laplace_estimate(warblers - c, c)],
            ],
        )[0],
        working=[
            "Colour has three values and pattern has two. A cuckoo's egg is grey and plain with "
            "probability `cuckoo = (a + 1) / (cuckoos + 3) * (cuckoos - b + 1) / (cuckoos + 2)`.",
            "For a warbler's it is "
            "`warbler = (0 + 1) / (warblers + 3) * (warblers - c + 1) / (warblers + 2)`.",
            "The prior is the marsh's, and not the museum's: "
            "`answer = prior * cuckoo / (prior * cuckoo + (1 - prior) * warbler)`.",
        ],
        mistakes=[
            Mistake(
                "did not smooth",
                "With the imagined counts, a warbler's egg can be grey, though none here is.",
                "1",
            ),
            Mistake(
                "ignored the base rate",
                "You left out how rare cuckoos' eggs are in the marsh.",
                "cuckoo / (cuckoo + warbler)",
            ),
            Mistake(
                "took the prior from the training set",
                "The museum chose what to collect. The egg comes from the marsh.",
                "cuckoos * cuckoo / (cuckoos * cuckoo + warblers * warbler)",
            ),
            Mistake(
                "left a value out of the smoothing denominator",
                "There are three colours, so the imagined counts add 3 to that table's total.",
                "1 / (1 + (1 / answer - 1) * (warblers + 3) / (warblers + 2) "
                "* (cuckoos + 2) / (cuckoos + 3))",
            ),
        ],
        quiz=True,
    ),
    Judgement(
        name="what_ails_the_classifier",
        lesson="26",
        title="What ails the classifier?",
        story="{setting} What would help most?",
        cases=[
            {
                "setting": "A naive Bayes filter learns from {few} messages, and does well on "
                "nearly all the held-out ones. But it gives one real letter a probability of "
                "exactly 1 of being spam, and its log loss is infinite.",
                "cure": "smooth",
                "why": "A forecast of exactly 0 or 1 comes from a count of 0 in some table.",
            },
            {
                "setting": "A naive Bayes key to toadstools learns from {few} specimens, with "
                "three unrelated features. No poisonous one had a ring. It now gives every "
                "held-out toadstool with a ring no chance at all of being poisonous.",
                "cure": "smooth",
                "why": "One count of 0 overrules every other clue.",
            },
            {
                "setting": "A smoothed naive Bayes model of flu learns from {many} patients. Its "
                "features include a high temperature, feeling hot and a report of fever. Of the "
                "held-out patients to whom it gives 0.99, only {real:%} have flu.",
                "cure": "drop",
                "why": "Three features tell of one fever, so that clue is counted three times.",
            },
            {
                "setting": "A smoothed naive Bayes model of unpaid loans learns from {many} "
                "borrowers. It knows their weekly, monthly and yearly pay. Of the held-out "
                "borrowers to whom it gives 0.99, only {real:%} fail to pay.",
                "cure": "drop",
                "why": "Three features tell of one income, so that clue is counted three times.",
            },
            {
                "setting": "A smoothed naive Bayes model of failed crops learns from {many} "
                "fields. Its features are the soil and the season. Clay fails in wet seasons and "
                "sand in dry ones, yet on held-out fields it hardly beats the base rate.",
                "cure": "merge",
                "why": "What the soil means depends on the season, and naive Bayes gives each "
                "feature one fixed factor.",
            },
            {
                "setting": "A smoothed naive Bayes model of side effects learns from {many} "
                "patients. Its features are the drug and the patient's sex. One drug upsets men "
                "and the other women, yet its held-out forecasts are much the same for everyone.",
                "cure": "merge",
                "why": "What the drug means depends on the sex, and naive Bayes gives each feature "
                "one fixed factor.",
            },
            {
                "setting": "A smoothed naive Bayes model names the authors of letters from 300 "
                "unrelated features. It learns from {few} letters, and its log loss on those "
                "letters is tiny. Its maker wants to know how well it will do in use.",
                "cure": "hold out",
                "why": "A model can fit its training set just by memorising it.",
            },
            {
                "setting": "A keeper tries 200 smoothed naive Bayes models of sick hens, and picks "
                "the one with the least log loss on her {few} test hens. She wants to know what "
                "log loss to promise to other farms.",
                "cure": "hold out",
                "why": "A test set that has helped her to choose is no longer a fair test.",
            },
        ],
        numbers={
            "few": range(25, 46, 5),
            "many": range(4000, 9001, 1000),
            "real": span(0.75, 0.85),
        },
        options={
            "smooth": Option(
                "Add an imagined count to each cell of the tables.",
                "That cures counts of 0, and these tables are smoothed already.",
            ),
            "drop": Option(
                "Keep just one of the features that say the same thing.",
                "That cures a clue that is counted several times. Nothing here suggests that two "
                "features repeat each other.",
            ),
            "merge": Option(
                "Merge two features into one, with a value for each pair.",
                "That is for a feature whose meaning turns on another's value. Nothing here "
                "suggests one.",
            ),
            "hold out": Option(
                "Score it on records that played no part in making it.",
                "It has been tried on held-out cases already, and that is how the fault was seen.",
            ),
        },
        right="cure",
        working=[
            "Ask first whether the test was fair. If it was, see whether the forecasts are "
            "certain, too sure, or blind to a pattern.",
            "{why}",
        ],
    ),
]
