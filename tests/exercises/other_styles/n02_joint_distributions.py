import math

import numpy as np


def event_probability__loops(joint, event):
    return sum(p for p, marked in zip(joint.flat, event.flat, strict=True) if marked)


def event_probability__multiplying(joint, event):
    return np.sum(joint * event)


def event_probability__complement(joint, event):
    return 1 - joint[~event].sum()


def win_draw_lose__loops(joint):
    totals = [0, 0, 0]
    for home, row in enumerate(joint):
        for away, p in enumerate(row):
            totals[0 if home > away else 1 if home == away else 2] += p
    return totals


def win_draw_lose__triangles(joint):
    win, draw = np.tril(joint, -1).sum(), np.diag(joint).sum()
    return np.array([win, draw, 1 - win - draw])


def table_size__math(domain_sizes):
    return math.prod(domain_sizes.tolist())


def table_size__objects(domain_sizes):
    return np.prod(domain_sizes.astype(object))


def table_size__floats(domain_sizes):
    return np.prod(domain_sizes, dtype=float)
