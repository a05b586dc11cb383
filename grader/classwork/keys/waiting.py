"""A key waits for all who could still use it, on the server and in feedback files alike."""

from ....solutions.translation import translatable
from ..deadlines import Deadline
from ..ledger import Standing

SOLUTIONS_WAIT = translatable("Worked solutions open once everyone with your version has finished.")


def can_still_answer(standing: Standing, deadline: Deadline, handed_in: bool) -> bool:
    """Whether a key could still earn this student marks. `handed_in` is on the server."""
    if handed_in or standing.status == "excused":
        return False
    if deadline.closes:
        return not deadline.is_over
    # With no closing time, a file, a paper or a total is the only sign that they have finished.
    return deadline.is_reopened or standing.from_server or not has_work(standing)


def has_work(standing: Standing) -> bool:
    return bool(standing.item) or standing.score is not None
