import math

import numpy as np


def acceptance_probability__branches(log_here, log_there):
    return 1 if log_there >= log_here else math.exp(log_there - log_here)


def acceptance_probability__cap_the_log(log_here, log_there):
    return np.exp(np.minimum(0, log_there - log_here))


def metropolis__logs(log_density, start, jumps, uniforms):
    chain = [start]
    for i in range(len(jumps)):
        new = chain[-1] + jumps[i]
        moves = math.log(uniforms[i]) <= log_density(new) - log_density(chain[-1])
        chain.append(new if moves else chain[-1])
    return chain[1:]


def metropolis__filled_array(log_density, start, jumps, uniforms):
    chain, height = np.zeros_like(jumps), log_density(start)
    for i, jump in enumerate(jumps):
        proposed = log_density(start + jump)
        if np.log(uniforms[i]) + height < proposed:
            start, height = start + jump, proposed
        chain[i] = start
    return chain


def pooled_forecast__weights(hits, at_bats, means, sample_sizes):
    weights = sample_sizes / (sample_sizes + at_bats)
    return np.average(weights * means + (1 - weights) * hits / at_bats)


def pooled_forecast__loop(hits, at_bats, means, sample_sizes):
    total = 0
    for mean, size in zip(means, sample_sizes, strict=True):
        alpha, beta = mean * size + hits, (1 - mean) * size + at_bats - hits
        total += alpha / (alpha + beta)
    return total / len(means)
