"""What marks from before a change of points are worth now, for never lowering a total."""

from msgspec.structs import replace

from ...marking.marks import Marks, PartMark


def shrinkage(then: Marks, now: Marks) -> float:
    """What is left of a point, if the assignment has since become worth fewer of them."""
    return min(1, now.max_score / then.max_score) if then.max_score else 0


def _worth(mark: PartMark, points: float) -> PartMark:
    if points == mark.max_score:
        return mark
    score = mark.score * points / mark.max_score if mark.max_score else 0
    return replace(mark, score=score, max_score=points)


def shrunk(then: Marks, now: Marks) -> Marks:
    """The earlier marks as a whole, scaled down to fit today's total."""
    factor = shrinkage(then, now)
    return Marks(
        {
            exercise: {name: _worth(mark, mark.max_score * factor) for name, mark in parts.items()}
            for exercise, parts in then.exercises.items()
        }
    )


def reweighed(then: Marks, now: Marks) -> Marks:
    """The earlier marks, with each part keeping its share of today's points. A new one is blank."""
    blank = PartMark("blank", 0, 0)
    return Marks(
        {
            exercise: {
                name: _worth(then.exercises.get(exercise, {}).get(name, blank), mark.max_score)
                for name, mark in parts.items()
            }
            for exercise, parts in now.exercises.items()
        }
    )


def worth_now(then: Marks, now: Marks) -> float:
    return max(shrunk(then, now).score, reweighed(then, now).score)


def may_be_higher(then: Marks, now: Marks) -> bool:
    """Whether they are worth more, or could be if a part that has 0 points got them back."""
    return worth_now(then, now) > now.score or any(
        mark.score and not now.exercises.get(exercise, {}).get(name, mark).max_score
        for exercise, parts in then.exercises.items()
        for name, mark in parts.items()
    )
