from bayes_course.grading.copying import copying_flags
from bayes_course.grading.results import QuizAnswer


def quiz(typed, draw, fits):
    return [QuizAnswer(q, typed, draw, 0.1 + fits / 100, [fits], draw == fits) for q in "abcd"]


def flags(quizzes, *groups):
    found = copying_flags(quizzes, {student: {student} for student in quizzes}, groups)
    return {student: " ".join(theirs) for student, theirs in found.items() if theirs}


def test_a_group_shares_a_quiz_and_an_outsider_does_not():
    quizzes = dict.fromkeys(["ann", "bo", "cy"], quiz("ann", 1, 1))
    quizzes |= dict.fromkeys(["di", "ed"], quiz("team2", 2, 2))
    assert flags(quizzes, ["ann", "bo"], ["di", "ed"]) == {"cy": "quiz: used the id of ann"}


def test_the_worked_answers_are_named_as_the_source():
    found = flags({"ann": quiz("ann", 1, 0), "bo": quiz("bo", 2, 0)})
    assert ["fit the public example" in flag for flag in found.values()] == [True, True]


def test_a_student_whose_id_and_wrong_answers_were_taken_is_not_flagged():
    quizzes = dict.fromkeys(["ann", "bo"], quiz("ann", 1, 7))
    assert flags(quizzes) == {"bo": "quiz: used the id of ann"}
