"""A key waits for all who could still use it, on the server and in feedback files alike."""

from collections.abc import Collection

from ....solutions.translation import translatable
from ..deadlines import Deadline
from ..ledger import Standing, unpacked

SOLUTIONS_WAIT = translatable("Worked solutions open once everyone with your version has finished.")


def can_still_answer(standing: Standing, deadline: Deadline, handed_in: bool) -> bool:
    """Whether a key could still earn this student marks. `handed_in` is on the server."""
    if handed_in or standing.status == "excused":
        return False
    if deadline.closes:
        return not deadline.is_over
    # With no closing time, a file, a paper or a total is the only sign that they have finished.
    return deadline.is_reopened or standing.from_server or not has_work(standing)


def awaits_new_exercise(standing: Standing, deadline: Deadline, seen: Collection[str]) -> bool:
    """With no closing time, a file does not finish what was added after the `seen` solutions."""
    if deadline.closes or not (seen and standing.earned) or standing.status == "excused":
        return False
    exercises = unpacked(standing.earned.marks).exercises
    new = [mark for name, parts in exercises.items() if name not in seen for mark in parts.values()]
    return bool(new) and all(mark.verdict == "blank" for mark in new)


def has_work(standing: Standing) -> bool:
    return bool(standing.item) or standing.score is not None
