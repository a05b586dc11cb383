"""Whether a submission came late, and what the set's rule charges for that."""

from typing import NamedTuple

from ....exercises.schedule import Schedule
from ....solutions.translation import ENGLISH, speaking, tr, tr_count
from ..deadlines import Deadline
from ..ledger import SERVER, Received


class Lateness(NamedTuple):
    """`words` are such as "2 days 3 hours late". `share` is of the assignment's points.

    `told` are the same words in the student's language.
    """

    words: str
    share: float
    told: str


def lateness(received: Received, deadline: Deadline, schedule: Schedule) -> Lateness | None:
    due = deadline.due
    if received.origin == SERVER and not deadline.takes_late_work(schedule):
        # The server takes nothing late, though a last save may reach the disk a moment after.
        return None
    if received.sent_at is not None and due is not None:
        seconds = received.sent_at - due.timestamp()
        is_late, by = seconds >= 1, seconds
    else:
        # Canvas says only that a file is late, and knows nothing of an extension in the set.
        seconds, is_late, by = 1, received.is_late and due == schedule.due, None
    if not is_late:
        return None
    with speaking(ENGLISH):
        words = _how_late(by)
    return Lateness(words, schedule.late.share(seconds) if schedule.late else 0, _how_late(by))


def _how_late(seconds: float | None) -> str:
    return tr("late") if seconds is None else tr("{time} late", time=_duration(seconds))


def _duration(seconds: float) -> str:
    hours, minutes = divmod(max(1, int(seconds // 60)), 60)
    days, hours = divmod(hours, 24)
    counts = (
        days and tr_count("{count} day", "{count} days", days),
        hours and tr_count("{count} hour", "{count} hours", hours),
        not days and minutes and tr_count("{count} minute", "{count} minutes", minutes),
    )
    return " ".join(map(str, filter(None, counts)))
