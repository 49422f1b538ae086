"""Finding the hand-ins that are most alike, with a fixed amount of work for each student."""

import math
import statistics
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from heapq import nlargest
from itertools import combinations

from .weighing import Likeness, Scales
from .work import ComparedWork

# Hand-ins that share a trait all meet each other, if they are no more than this.
FEW = 12
# Forms that are common one by one can be rare three at a time.
RAREST_FORMS = 10
# Each hand-in is weighed against so many others.
NEIGHBOURS = 8
# How far above an ordinary match a likeness must be, in standard deviations.
UNUSUAL = 5
# And how far above the odds against any one pair of a class.
MARGIN = 5
# A worked solution is what a good student would write, so being like it must weigh more.
MARGIN_FOR_SOLUTIONS = 15
# Two written answers are one essay, whatever the bar, if they share so many phrases and so much.
ESSAY_PHRASES = 15
SAME = 0.9


@dataclass(frozen=True)
class Alike:
    """The most alike come first. `compared` is the number of hand-ins."""

    pairs: list[Likeness]
    like_solutions: list[Likeness]
    compared: int


def find_alike(works: list[ComparedWork], solutions: ComparedWork) -> Alike:
    works = [work for work in works if work.pieces]
    scales = Scales(works)
    pairs = [scales.likeness(works[a], works[b]) for a, b in _candidates(works, scales)]
    bar = _bar(pairs, scales.size)
    public = [scales.likeness(work, solutions, public=True) for work in works]
    public = _heaviest(public, bar + MARGIN_FOR_SOLUTIONS)
    # Two who have both copied the solutions need not have seen each other's work.
    explained = {id(likeness.one): likeness.weight for likeness in public}

    def is_telling(pair: Likeness) -> bool:
        least = min(explained.get(id(work), 0) for work in (pair.one, pair.other))
        is_unusual = pair.weight >= bar and (
            pair.weight > least or _share_their_own(pair, solutions)
        )
        return is_unusual or _share_an_essay(pair, solutions)

    return Alike(_heaviest(list(filter(is_telling, pairs)), 0), public, len(works))


def _essays(pair: Likeness, solutions: ComparedWork) -> Iterator[tuple[int, int]]:
    """Of each written answer: how many phrases both have and the solution lacks, out of all."""
    for exercise, one in pair.one.pieces.items():
        if not one.is_code and (other := pair.other.pieces.get(exercise)):
            worked = solutions.pieces.get(exercise)
            shared = (one.phrases & other.phrases).difference(worked.phrases if worked else ())
            yield len(shared), len(one.phrases | other.phrases)


def _share_an_essay(pair: Likeness, solutions: ComparedWork) -> bool:
    """However short, if the rest of the hand-in is the same too."""
    one, other = ({p.text for p in work.pieces.values()} for work in (pair.one, pair.other))
    is_all_same = len(one & other) >= max(FEW, SAME * min(len(one), len(other)))
    least = 1 if is_all_same else ESSAY_PHRASES
    return any(shared >= max(least, SAME * every) for shared, every in _essays(pair, solutions))


def _share_their_own(pair: Likeness, solutions: ComparedWork) -> bool:
    """Wording or a wrong answer, which the solutions cannot have given them."""
    return any(shared >= ESSAY_PHRASES for shared, _ in _essays(pair, solutions)) or any(
        clue.sharers and all(w.pieces[clue.exercise].is_wrong for w in (pair.one, pair.other))
        for clue in pair.clues
    )


def _heaviest(found: list[Likeness], bar: float) -> list[Likeness]:
    return sorted((each for each in found if each.weight >= bar), key=lambda each: -each.weight)


def _bar(pairs: list[Likeness], size: int) -> float:
    """People's habits repeat from one exercise to the next, so the class itself sets the bar.

    A copier's closest match is no ordinary one, so it is read from each student's second closest.
    """
    lowest = 2 * math.log(size) + MARGIN
    matches = defaultdict(list)
    for pair in pairs:
        for work in (pair.one, pair.other):
            matches[id(work)].append(pair.weight)
    seconds = [sorted(weights)[-2] for weights in matches.values() if len(weights) > 1]
    if len(seconds) < FEW:
        return lowest
    lower, middle, _ = statistics.quantiles(seconds)
    deviation = (middle - lower) / statistics.NormalDist().inv_cdf(0.75)
    return min(max(middle + UNUSUAL * deviation, lowest), 2 * lowest)


def _candidates(works: list[ComparedWork], scales: Scales) -> list[tuple[int, int]]:
    """For each hand-in, the few others with which it shares the most rare things."""
    holders = defaultdict(list)
    for index, work in enumerate(works):
        for key in _keys(work, scales):
            holders[key].append(index)
    met: list[dict[int, float]] = [defaultdict(float) for _ in works]
    for sharing in holders.values():
        # Many copies of one hand-in must not hide each other, so each meets the first.
        first = [(sharing[0], other) for other in sharing[1:]]
        for a, b in combinations(sharing, 2) if len(sharing) <= FEW else first:
            if not works[a].group or works[a].group != works[b].group:
                met[a][b] += 1 / len(sharing)
                met[b][a] += 1 / len(sharing)
    nearest = (nlargest(NEIGHBOURS, others, key=others.__getitem__) for others in met)
    return sorted({(min(a, b), max(a, b)) for a, others in enumerate(nearest) for b in others})


def _keys(work: ComparedWork, scales: Scales) -> Iterator[Hashable]:
    words = sorted({phrase for piece in work.pieces.values() for phrase in piece.phrases})
    yield from (word for word in (*words, *sorted(work.names)) if scales.words[word] > 1)
    loosest = []
    for exercise, piece in work.pieces.items():
        counts = scales.forms[exercise]
        forms = [(counts[form], exercise, form) for form in piece.forms if counts[form] > 1]
        yield from sorted(forms)
        if forms:
            loosest.append(max(forms))  # the one that a disguise is least likely to have changed
    for size in (2, 3):
        yield from combinations(sorted(loosest)[:RAREST_FORMS], size)
