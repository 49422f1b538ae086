"""The start page's word on practice: what is due, and which topics are strong or weak."""

from datetime import date
from pathlib import Path

from coursekit.practising import record, schedule
from coursekit.practising.topics import Topic, history, topics

# One answer says too little of a topic to call it strong.
ENOUGH = 2


def practice_summary(folder: Path, today: date) -> tuple[str, str]:
    """In Markdown: a line on what is due, and the rest."""
    known = topics(folder)
    log = history(known)
    return _due(known, log, today), _strengths(known, log)


def _due(known: list[Topic], log: record.Log, today: date) -> str:
    days = schedule.review_days(log)
    reviews = [(days[p.name], t.number) for t in known for p in t.lesson.practice if p.name in days]
    if not reviews:
        return ""
    due = [number for day, number in reviews if day <= today]
    if not due:
        day, _ = min(reviews)
        return f"No practice is due. The next review is on {day:%A} {day.day} {day:%B}."
    lessons = list(dict.fromkeys(due))
    return (
        f"**Due for review: {len(due)} problem{'s' * (len(due) > 1)}**, "
        f"from lesson{'s' * (len(lessons) > 1)} {', '.join(lessons)}. Run `practice()`."
    )


def _strengths(known: list[Topic], log: record.Log) -> str:
    results = record.recent_results(log)
    strong, weak = [], []
    for topic in known:
        latest = results.get(topic.lesson.notebook, [])
        line = f"{topic.number}. {topic.lesson.title} ({sum(latest)} of your last {len(latest)})"
        if record.is_weak(latest):
            weak.append(f"- Lesson {line}: try `practice({topic.number})`")
        elif len(latest) >= ENOUGH:
            strong.append(f"- Lesson {line}")
    parts = [
        "**Practice.** In any notebook, this one too, run `from coursekit import practice` and "
        "then `practice()`. It mixes what is due for review with what is weak or new."
    ]
    for heading, lines in (("Weak topics", weak), ("Strong topics", strong)):
        if lines:
            parts += [f"**{heading}**", "\n".join(lines)]
    return "\n\n".join(parts)
