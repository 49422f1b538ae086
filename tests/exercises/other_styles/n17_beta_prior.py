import math
from fractions import Fraction

import numpy as np
from scipy import special, stats


def beta_pdf__scipy(theta, alpha, beta):
    return stats.beta(alpha, beta).pdf(theta)


def beta_pdf__math(theta, alpha, beta):
    log_c = math.lgamma(alpha + beta) - math.lgamma(alpha) - math.lgamma(beta)

    def height(x):
        return math.exp(log_c + (alpha - 1) * math.log(x) + (beta - 1) * math.log(1 - x))

    return [height(x) for x in theta] if np.ndim(theta) else height(theta)


def beta_mean__scipy(alpha, beta):
    return stats.beta.mean(alpha, beta)


def beta_mean__normalisers(alpha, beta):
    return special.beta(alpha + 1, beta) / special.beta(alpha, beta)


def beta_mean__fractions(alpha, beta):
    return 1 / (1 + Fraction(beta) / Fraction(alpha))


def beta_sd__scipy(alpha, beta):
    return stats.beta.std(alpha, beta)


def beta_sd__closed_form(alpha, beta):
    return (alpha * beta / (alpha + beta + 1)) ** 0.5 / (alpha + beta)


def beta_sd__log_normalisers(alpha, beta):
    def moment(k):
        return math.exp(special.betaln(alpha + k, beta) - special.betaln(alpha, beta))

    return math.sqrt(moment(2) - moment(1) ** 2)


def beta_density__scipy(theta, alpha, beta):
    return stats.beta.pdf(theta, alpha, beta)


def beta_density__gammas(theta, alpha, beta):
    constant = math.exp(math.lgamma(alpha + beta) - math.lgamma(alpha) - math.lgamma(beta))
    return constant * np.power(theta, alpha - 1) * np.power(1 - theta, beta - 1)
