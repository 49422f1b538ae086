"""Reading a time as a person or an LMS wrote it, without guessing."""

import contextlib
import re
from collections import defaultdict
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

import dateutil.parser

_OURS = re.compile(r"[\d-]{10} [\d:.]{8,15} UTC")
_ZONE = re.compile(r"(.*\d:\d\d.*?)\s+\(?(?![AP]M$)([A-Z]{2,5}|\w+/[\w/+-]+)\)?")


class UnclearTime(ValueError):
    """Its message finishes a sentence that begins with the text."""


def in_utc(moment: datetime, zone: tzinfo) -> datetime:
    """As the gradebook holds times: in UTC, with no zone. `zone` is for a time that has none."""
    return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC).replace(tzinfo=None)


def read_time(text: str, zone: tzinfo) -> datetime:
    """In UTC. A time that names no zone is in `zone`.

    >>> str(read_time("25.05.2027 10:00 EEST", UTC))
    '2027-05-25 07:00:00'
    """
    if _OURS.fullmatch(text):  # as nearly all are, and most commands read every hand-in's
        with contextlib.suppress(ValueError):
            return datetime.fromisoformat(text.removesuffix(" UTC"))
    # dateutil would read UTC+3 as three hours behind.
    text = re.sub(r"(UTC|GMT) ?(?=[+-]\d)", "", " ".join(text.split()))
    named = _ZONE.fullmatch(text)
    try:
        moment = _moment(named[1] if named else text)
        if named and not moment.tzinfo:
            zone = _zone(named[2], moment.year, zone)
        return in_utc(moment, zone)
    except UnclearTime:
        raise
    except (ValueError, OverflowError, KeyError, OSError):
        raise UnclearTime("is not a date with a time of day") from None


def read_due_date(text: str, zone: tzinfo) -> datetime:
    """A date with no time means the end of that day, and 23:59 the end of that minute."""
    with contextlib.suppress(ValueError):
        text = f"{date.fromisoformat(text)} 23:59"
    if not re.search(r"[ T]\d\d?:\d\d", text):
        raise UnclearTime("has no clear time of day")
    moment = read_time(text, zone)
    return moment.replace(second=59) if re.search("[ T]23:59|11:59 ?[Pp]", text) else moment


def utc_now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None, microsecond=0)


def time_or_none(text: str, zone: tzinfo) -> datetime | None:
    try:
        return read_time(text, zone)
    except UnclearTime:
        return None


def _moment(text: str) -> datetime:
    if re.fullmatch(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d[\d:.+Z-]*", text):
        return datetime.fromisoformat(text)
    if not re.search(r"\d{4}", text):
        raise UnclearTime("has no year of four digits")
    # What the text leaves out comes from the default, so two defaults show what is missing.
    defaults = datetime(2000, 1, 1, 0), datetime(2004, 3, 3, 1)
    moment, other = (dateutil.parser.parse(text, default=d, tzinfos=_offset) for d in defaults)
    if moment != other:
        raise ValueError(text)
    day_first = dateutil.parser.parse(text, dayfirst=True, tzinfos=_offset)
    if day_first.date() != moment.date() and not re.match(r"\D*\d{4}\D", text):
        raise UnclearTime("could have the day or the month first")
    return moment


def _offset(name: str | None, seconds: int | None) -> tzinfo | None:
    if seconds is None and name:
        raise UnclearTime(f"has the unclear zone {name}")
    return None if seconds is None else timezone(timedelta(seconds=seconds))


def _zone(name: str, year: int, home: tzinfo) -> tzinfo:
    """CST is a zone in America and in China, so the course's own zone is asked first."""
    if name in ("UTC", "GMT"):
        return UTC
    if "/" in name:
        return ZoneInfo(name)
    offsets = _abbreviations(year, home).get(name) or _abbreviations(year).get(name, set())
    if len(offsets) != 1:
        raise UnclearTime(f"has the unclear zone {name}")
    return timezone(min(offsets))


@cache
def _abbreviations(year: int, only: tzinfo | None = None) -> dict[str | None, set[timedelta]]:
    offsets = defaultdict(set)
    for zone in [only] if only else map(ZoneInfo, available_timezones()):
        for month in (1, 7):
            moment = datetime(year, month, 15, tzinfo=zone)
            offsets[moment.tzname()].add(moment.utcoffset() or timedelta(0))
    return offsets
