"""When a served assignment is due, how often it may be checked, and when solutions open."""

from collections.abc import Mapping

from ..solutions.documents import Field
from ..solutions.steps import Record

SCHEDULE_KEYS: dict[str, str] = {}


class Schedule(Record, frozen=True):
    pass


def read_schedule(fields: Mapping[str, Field]) -> Schedule:
    """From the top-level fields of a set."""
    return Schedule()
