"""How much a likeness counts: roughly the log of the factor by which it favours copying."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Set
from dataclasses import dataclass

from .traits import PHRASE_WORDS
from .work import ComparedWork, Exercise, Piece

# The chance that a copied answer keeps its form.
KEPT = 0.8
# Texts or names count only if this much of the rare part of the shorter is in the other.
LEAST_OVERLAP = 0.3
MOST_FOR_WORDS = 30.0
# In a tiny class, what two people share is still not taken to be common.
SMALLEST_CLASS = 20


@dataclass(frozen=True)
class Clue:
    """Of one exercise. `sharers` is how many hand-ins have that form, or 0 if the forms differ."""

    exercise: Exercise
    weight: float
    sharers: int
    same_words: bool


@dataclass(frozen=True)
class Likeness:
    """Essays come first, then the strongest clues. `names` are the rare ones that both use."""

    one: ComparedWork
    other: ComparedWork
    weight: float
    clues: list[Clue]
    names: list[str]


class Scales:
    """Knows how common each trait is in a class."""

    def __init__(self, works: list[ComparedWork]) -> None:
        self.size = max(len(works), SMALLEST_CLASS)
        self.answered = Counter(exercise for work in works for exercise in work.pieces)
        self.forms: dict[Exercise, Counter[int]] = defaultdict(Counter)
        self.words: Counter[Hashable] = Counter()
        for work in works:
            self.words.update(work.names)
            self.words.update({phrase for p in work.pieces.values() for phrase in p.phrases})
            for exercise, piece in work.pieces.items():
                self.forms[exercise].update(piece.forms)
        self._rarity = [math.log(self.size / max(count, 2)) for count in range(self.size + 1)]

    def likeness(self, one: ComparedWork, other: ComparedWork, public: bool = False) -> Likeness:
        """If the `other` is `public`, its words count however many students have them."""
        by_notebook: dict[str, float] = defaultdict(float)
        clues, for_words = [], 0.0
        for exercise, piece in one.pieces.items():
            if theirs := other.pieces.get(exercise):
                form, sharers = self._form(exercise, piece, theirs)
                words = self._overlap(piece.phrases, theirs.phrases, public) / PHRASE_WORDS
                words = min(words, MOST_FOR_WORDS)
                by_notebook[exercise[0]] += form
                for_words += words
                if form + words > 0:
                    clues.append(Clue(exercise, form + words, sharers, words > 0))
        for_names = min(self._overlap(one.names, other.names) / 2, MOST_FOR_WORDS)
        # One notebook can be copied and the next be honest work, which is no defence of the first.
        weight = sum(max(0.0, form) for form in by_notebook.values()) + for_words + for_names
        shared = one.names & other.names if for_names else set()
        names = sorted(shared, key=lambda name: (self.words[name], name))
        clues.sort(key=lambda clue: (one.pieces[clue.exercise].is_code, -clue.weight))
        return Likeness(one, other, weight, clues, names)

    def _form(self, exercise: Exercise, one: Piece, other: Piece) -> tuple[float, int]:
        if not one.is_code:
            return 0.0, 0
        counts = self.forms[exercise]
        sharers = min((counts[form] for form in one.forms & other.forms), default=0)
        if not sharers:
            return math.log(1 - KEPT), 0
        by_chance = max(sharers - 1, 1) / max(self.answered[exercise] - 1, 1)
        return math.log(1 - KEPT + KEPT / by_chance), sharers

    def _overlap(self, one: Set[Hashable], other: Set[Hashable], public: bool = False) -> float:
        shared = one & other
        if len(shared) < 2:
            return 0.0

        def weight(words: Set[Hashable]) -> float:
            return sum(self._rarity[0 if public else self.words[word]] for word in words)

        both = weight(shared)
        overlap = both / (min(weight(one), weight(other)) or 1)
        return both * overlap if overlap >= LEAST_OVERLAP else 0.0
