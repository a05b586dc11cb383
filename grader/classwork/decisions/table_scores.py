"""The points from tables of answers that count for a student, on this sheet or an earlier one."""

import msgspec

from ....exercises.records import Enrolment
from ..submissions.select import Candidate
from ..submissions.table_points import table_score
from .parse import Score
from .targets import Targets, target_name


class _Points(msgspec.Struct):
    points: dict[str, str] = {}


def table_scores(targets: Targets, enrolment: Enrolment, paper: Candidate | None) -> list[Score]:
    """Points in the submission that is marked replace any that were kept for the same parts."""
    points = msgspec.json.decode(paper.found.work, type=_Points).points if paper else {}
    typed = [
        table_score(text, targets.named[name], paper.received)
        for name, text in points.items()
        if paper
    ]
    kept = [
        Score(target, share, out_of=1)
        for exercise, shares in enrolment.kept_shares.items()
        for part, share in shares.items()
        if (target := targets.named.get(target_name(exercise, part)))
        and not any(score.target.covers(exercise, part) for score in typed)
    ]
    return [*kept, *typed]
