import math
from fractions import Fraction

import numpy as np
from scipy.stats import contingency


def joint_from_conditional__loops(p_x, p_y_given_x):
    return [[p * q for q in row] for p, row in zip(p_x, p_y_given_x, strict=True)]


def joint_from_conditional__matrices(p_x, p_y_given_x):
    return np.diag(p_x) @ p_y_given_x


def no_shared_birthday__counting(people, days):
    return Fraction(math.perm(days, people), days**people)


def no_shared_birthday__numpy(people, days):
    return np.prod(1 - np.arange(people) / days)


def no_shared_birthday__factorials(people, days):
    if people > days:
        return 0
    return math.factorial(days) // math.factorial(days - people) / days**people


def independent_table__loops(joint):
    return [[sum(row) * sum(column) for column in joint.T] for row in joint]


def independent_table__scipy(joint):
    return contingency.expected_freq(joint)
