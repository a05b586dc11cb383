"""The times in a form's export, which follow its owner's language and spreadsheet."""

import re
from collections.abc import Sequence
from datetime import datetime

from ....exercises.schedule import Schedule

_DAY_AND_MONTH = re.compile(r"([0-9]{1,2})([-/.]) ?([0-9]{1,2})\2")
_NO_YEAR = datetime(1, 1, 1)


def sent_times(texts: Sequence[str], schedule: Schedule) -> tuple[list[float | None], str]:
    """Each time in seconds since 1970, and the first text whose lateness cannot be told.

    3/4/2027 has two meanings, so it is read only if its column shows which number is the day.
    """
    starts = list(filter(None, map(_DAY_AND_MONTH.match, texts)))
    orders = [True] * any(int(start[1]) > 12 or start[2] == "." for start in starts)
    orders += [False] * any(int(start[3]) > 12 for start in starts)
    times, doubts = [], []
    for text in texts:
        day_first = (orders or [True, False]) if _DAY_AND_MONTH.match(text) else [False]
        readings = {_seconds(text, own, schedule) for own in day_first}
        times.append(time := next(iter(readings)) if len(readings) == 1 else None)
        if time is None and schedule.due and re.search("[0-9]", text):
            due = schedule.due.timestamp()
            doubts += [text] * any(own is None or own > due for own in readings)
    return times, next(iter(doubts), "")


def _seconds(text: str, day_first: bool, schedule: Schedule) -> float | None:
    from dateutil.parser import parse

    # Google's GMT+1 is an hour ahead, but dateutil would read it as POSIX does, an hour behind.
    text = re.sub("(?:GMT|UTC)(?=[-+])", "", text[:100])
    try:
        # A zone with only a name, such as EST, is taken to be the set's own.
        moment = parse(text, default=_NO_YEAR, dayfirst=day_first, tzinfos=lambda _, offset: offset)
        return schedule.instant(moment) if moment.year > _NO_YEAR.year else None
    except (ValueError, ArithmeticError):
        return None
