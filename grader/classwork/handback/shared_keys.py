"""A dealt version's key waits for all who share it, on the server and in feedback files alike."""

import time

from ....solutions.translation import translatable
from ..deadlines import Deadline
from ..ledger import Standing

SOLUTIONS_WAIT = translatable("Worked solutions open once everyone with your version has finished.")


def can_still_answer(standing: Standing, deadline: Deadline, handed_in: bool) -> bool:
    """Whether a key could still earn this student marks. `handed_in` is on the server."""
    if handed_in or standing.status == "excused":
        return False
    if deadline.closes:
        return time.time() <= deadline.closes.timestamp()
    # With no closing time, a file, a paper or a total is the only sign that they have finished.
    has_sent = (standing.item or standing.score is not None) and not standing.from_server
    return deadline.is_reopened or not has_sent
