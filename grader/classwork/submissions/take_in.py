"""Adding a file, folder, zip or table to an assignment's ledger."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from ....exercises.keys_shown import KeysShown
from ....exercises.store import save_assignment
from ....solutions.errors import ByhandError
from ...reading import read_submission
from ..ledger import Ledger, Received
from .examine import Examiner
from .intake import from_path, is_table, merged, with_sitters
from .table_points import with_worth

_FEWEST_OF_A_CLASS = 5


def take_in(
    folder: Path, path: Path, examiner: Examiner, ledger: Ledger, run: int, by: str
) -> tuple[Examiner, Ledger]:
    """The examiner is a new one if a table has enrolled anyone."""
    assignment, directory = examiner.assignment, examiner.directory
    delivery = from_path(path, folder, assignment, directory)
    delivery = delivery._replace(submissions=[replace(own, by=by) for own in delivery.submissions])
    marked = {own.item for own in ledger.standings.values()}
    received = merged(ledger.received, delivery, run, time.time(), directory, marked)
    received = with_worth(received, assignment.problem_set, ledger.received)
    new = (own for own in received.values() if run in (own.run, own.returned))
    if (enlarged := with_sitters(assignment, new)) != assignment:
        save_assignment(folder, enlarged)
        examiner = Examiner(enlarged)
    if not (delivery.is_named or is_table(path)):
        _refuse_other_assignment(path, delivery.submissions, examiner)
    arrived = {item: own for item, own in received.items() if item not in ledger.received}
    received |= _after_their_key(folder, arrived, examiner, ledger)
    return examiner, replace(ledger, received=received)


def _refuse_other_assignment(path: Path, files: Sequence[Received], examiner: Examiner) -> None:
    """Downloads have much the same names, and each file of a wrong one would need a person."""
    own, stated = examiner.assignment.problem_set.id, Counter[str]()
    for received in (file for file in files if not file.problem):
        with suppress(ByhandError):
            name = read_submission(received.text, "").assignment
            if name.casefold() == own.casefold() or (not name and examiner.examine(received).work):
                return
            stated[name] += bool(name)
    if stated.total() >= _FEWEST_OF_A_CLASS:
        [(other, _)] = stated.most_common(1)
        message = f"these are answers to '{other[:60]}', not '{own}', so none was taken in."
        raise ByhandError(message, str(path))


def _after_their_key(
    folder: Path, arrived: Mapping[str, Received], examiner: Examiner, ledger: Ledger
) -> dict[str, Received]:
    """Those that may have been written from the worked solutions, marked as such."""
    keys, found = KeysShown(folder, examiner.assignment), {}
    for item, received in arrived.items():
        enrolment = examiner.assignment.students.get(examiner.examine(received).student)
        shown_at = min(keys.exposed(enrolment).values(), default=None) if enrolment else None
        is_after = shown_at and (received.sent_at is None or received.sent_at > shown_at)
        if is_after and not _has_no_new_answers(received, examiner, ledger):
            found[item] = replace(received, after_key=True)
    return found


def _has_no_new_answers(received: Received, examiner: Examiner, ledger: Ledger) -> bool:
    """A key is no help to a copy of the marked answers, or to points that a person gave."""
    if (work := examiner.work_in(received)) is None:
        return False
    standing = ledger.standings.get(examiner.examine(received).student)
    marked = examiner.work_in(ledger.received.get(standing.item)) if standing else None
    return work.answers == marked.answers if marked and work.answers else not work.answers
