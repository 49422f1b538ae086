import math
from fractions import Fraction

import numpy as np


def bayes_rule__fractions(prior, likelihoods):
    joint = [Fraction(str(p)) * Fraction(str(q)) for p, q in zip(prior, likelihoods, strict=True)]
    return [p / sum(joint) for p in joint]


def bayes_rule__in_place(prior, likelihoods):
    prior *= likelihoods / np.dot(prior, likelihoods)
    return prior


def update_on_results__all_at_once(prior, p_y_given_x, results):
    weights = [p * math.prod(p_y_given_x[x][y] for y in results) for x, p in enumerate(prior)]
    return [weight / sum(weights) for weight in weights]


def update_on_results__logs(prior, p_y_given_x, results):
    logs = np.log(prior) + np.log(p_y_given_x[:, results]).sum(axis=1)
    return np.exp(logs - np.logaddexp.reduce(logs))


def reverse_conditional__loops(p_x, p_y_given_x):
    rows = []
    for y in range(len(p_y_given_x[0])):
        joint = [p_x[x] * p_y_given_x[x][y] for x in range(len(p_x))]
        rows.append([p / sum(joint) for p in joint])
    return rows


def reverse_conditional__matrices(p_x, p_y_given_x):
    return np.diag(1 / (p_x @ p_y_given_x)) @ p_y_given_x.T @ np.diag(p_x)
