from bisect import bisect
from itertools import accumulate

import numpy as np


def conditional_probability__loops(joint, a, b):
    both = known = 0
    for index, p in np.ndenumerate(joint):
        if b[index]:
            known += p
            both += p if a[index] else 0
    return both / known


def conditional_probability__weighted_average(joint, a, b):
    return np.average(a, weights=joint * b)


def condition__in_place(joint, axis, value):
    part = np.moveaxis(joint, axis, 0)[value]
    part /= part.sum()
    return part


def condition__definition(joint, axis, value):
    others = tuple(a for a in range(joint.ndim) if a != axis)
    index = (slice(None),) * axis + (value,)
    return (joint[index] / joint.sum(axis=others)[value]).tolist()


def keep_matching_draws__one_at_a_time(joint, row, n, rng):
    edges = list(accumulate(joint.ravel().tolist()))
    kept = []
    while len(kept) < n:
        drawn_row, column = divmod(bisect(edges, rng.random()), joint.shape[1])
        if drawn_row == row:
            kept.append(column)
    return kept


def keep_matching_draws__one_large_batch(joint, row, n, rng):
    cells = rng.choice(joint.size, 10 * n, p=joint.ravel())
    rows, columns = np.divmod(cells, joint.shape[1])
    return columns[rows == row][-n:].astype(float)


def adjusted_rate__loops(joint, group):
    total = 0
    for department in range(joint.shape[2]):
        admitted, rejected = joint[group, :, department]
        total += admitted / (admitted + rejected) * joint[:, :, department].sum()
    return total


def adjusted_rate__reweighting(joint, group):
    moved = joint[group] * np.einsum("gds->s", joint) / np.einsum("ds->s", joint[group])
    return 1 - moved[1].sum()
