"""For judgement problems that ask which of four panels is the right one."""

PLACES = ["first", "second", "third", "fourth"]


def line_ups(kinds: dict[str, tuple[str, str]], label: str) -> list[dict[str, str]]:
    """Cases in which each kind of panel stands twice in each place.

    `kinds` has how each looks, and what is wrong with it. The right one comes first.
    """
    names = list(kinds)
    orders = [order[turn:] + order[:turn] for order in (names, names[::-1]) for turn in range(4)]
    cases = []
    for order in orders:
        flaws = {place: kinds[kind][1] for place, kind in zip(PLACES, order, strict=True)}
        seen = " ".join(f"In {label} {n}, {kinds[kind][0]}." for n, kind in enumerate(order, 1))
        right = PLACES[order.index(names[0])]
        cases.append(flaws | {"order": " ".join(order), "place": right, "seen": seen})
    return cases
