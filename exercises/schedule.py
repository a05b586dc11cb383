"""When a served assignment is due, how often it may be tried, and when solutions open."""

import math
import re
from collections.abc import Mapping
from datetime import datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from msgspec.structs import replace

from ..solutions.errors import suggestion
from ..solutions.record import Record
from ..solutions.translation import spoken, tr, translatable
from ..solutions.translation.numbers import local_numbers
from ..solutions.yamlfile.fields import Field
from .students import Student

SCHEDULE_KEYS = {
    "due": "When the work is due, as 2027-03-01 17:00. A date alone means the end of that day.",
    "time_zone": "The zone of the set's times, such as America/Chicago.",
    "extensions": "A later due time for each of some students, by id or email address.",
    "late": "What late work loses, as {deduct: 10%, per: day, days: 3}. By default, nothing.",
    "checks": "How often the server or Gradescope lets a student check each exercise. With a "
    "limit, sheets that work offline have no Check button. By default, unlimited.",
    "attempts": "How often a student may do the work on the server, each time with new numbers. "
    "The best attempt counts. By default, once.",
    "solutions": "When the server shows worked solutions: never (default), after_due, or a time.",
}
MAX_CHECKS = 1000
MAX_ATTEMPTS = 20

_PERIODS = {"day": 86_400, "hour": 3_600}

_LATE_RULES = {
    "": translatable("Late work loses {percent}% of the points."),
    "day": translatable("Late work loses {percent}% of the points for each day begun."),
    "hour": translatable("Late work loses {percent}% of the points for each hour begun."),
}
_TIME = re.compile(
    r"(2\d{3})[-/](\d\d?)[-/](\d\d?)"
    r"(?:(?:T|,? +)(\d\d?):(\d\d)(?::(\d\d))? *([AP]M)? *(Z|UTC|[-+]\d\d:?\d\d)?)?"
)


class LateRule(Record, frozen=True):
    """`percent` of the points, for each day or hour begun if `per` says so, and otherwise once.

    The server takes late work for `days` after the due time.
    """

    percent: float
    per: str = ""
    days: float = 0

    def share(self, seconds: float) -> float:
        """The share of the points that work loses by being this late."""
        periods = math.ceil(seconds / _PERIODS[self.per]) if self.per else 1
        return min(1, periods * self.percent / 100)

    @property
    def sentence(self) -> str:
        return tr(_LATE_RULES[self.per], percent=local_numbers(f"{self.percent:g}"))


class Schedule(Record, frozen=True):
    """Every time has its offset. `extensions` is keyed by id or email address, in lower case."""

    due: datetime | None = None
    time_zone: str = ""
    extensions: dict[str, datetime] = {}
    checks: int | None = None
    solutions: datetime | None = None
    late: LateRule | None = None
    attempts: int = 1

    def closing(self, due: datetime | None) -> datetime | None:
        """When the server stops taking work that has this due time."""
        return due + timedelta(days=self.late.days) if due and self.late else due

    @property
    def last_closing(self) -> datetime | None:
        return self.closing(self.due and max([self.due, *self.extensions.values()]))

    def due_for(self, student: Student) -> datetime | None:
        names = (student.id.casefold(), student.email.casefold())
        return next((self.extensions[n] for n in names if n in self.extensions), self.due)

    @property
    def zone(self) -> tzinfo:
        zone = ZoneInfo(self.time_zone) if self.time_zone else self.due and self.due.tzinfo
        return zone or timezone.utc

    def instant(self, moment: datetime) -> float:
        """Seconds since 1970. A time with no offset is taken to be in the set's own zone."""
        return (moment if moment.tzinfo else moment.replace(tzinfo=self.zone)).timestamp()

    def written(self, moment: datetime) -> str:
        """A time as the class reads it, in the set's own zone."""
        local = moment.astimezone(self.zone)
        if (code := spoken().code) != "en":
            from ..solutions.translation.catalogues import written_time

            return written_time(local, code)
        return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"


def read_schedule(fields: Mapping[str, Field]) -> Schedule:
    """From the top-level fields of a set."""
    zone = _zone(fields["time_zone"]) if "time_zone" in fields else None
    due = _moment(fields["due"], zone) if "due" in fields else None
    extensions: dict[str, datetime] = {}
    for name, field in (fields["extensions"].mapping() if "extensions" in fields else {}).items():
        if due is None:
            raise field.error("an extension needs the set to have 'due'.")
        if name.casefold() in extensions:
            raise field.error(f"'{name}' has two extensions.")
        extensions[name.casefold()] = later = _moment(field, zone)
        if later.timestamp() < due.timestamp():
            raise field.error(f"the extension for '{name}' ends before 'due'.")
    late = _late_rule(fields["late"]) if "late" in fields else None
    schedule = Schedule(due, zone.key if zone else "", extensions, late=late)
    solutions = None
    if (field := fields.get("solutions")) and field.text() != "never":
        if field.text() != "after_due":
            solutions = _moment(field, zone, "never, after_due or ")
        elif due is None:
            raise field.error("'solutions: after_due' needs the set to have 'due'.")
        else:
            # A classmate's worked solution shows the whole method, so extensions hold it back.
            solutions = schedule.last_closing
        if due and solutions and solutions < due:
            raise field.error("solutions cannot open before 'due'.")
    limited = "checks" in fields and fields["checks"].text() != "unlimited"
    checks = fields["checks"].whole(0, MAX_CHECKS) if limited else None
    attempts = fields["attempts"].whole(1, MAX_ATTEMPTS) if "attempts" in fields else 1
    return replace(schedule, checks=checks, solutions=solutions, attempts=attempts)


def _late_rule(field: Field) -> LateRule:
    fields, deduct = field.mapping(("deduct", "per", "days")), field.required("deduct")
    found = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,6})?) *%", deduct.text().strip())
    if not found or float(found[1]) > 100:
        raise deduct.error("'deduct' needs a percentage of the points, such as 10%.")
    per = fields["per"].one_of(_PERIODS) if "per" in fields else ""
    return LateRule(float(found[1]), per, fields["days"].number(0, 365) if "days" in fields else 0)


def _zone(field: Field) -> ZoneInfo:
    # EST and its like are in the database too, but as fixed offsets that ignore summer time.
    places = {name.lower(): name for name in available_timezones() if "/" in name or name == "UTC"}
    if name := places.get(field.text().lower().replace(" ", "_")):
        return ZoneInfo(name)
    advice = suggestion(field.text(), places.values()) or " Name a place, as in America/Chicago."
    raise field.error(f"'{field.text()[:60]}' is not a time zone.{advice}")


def _moment(field: Field, zone: ZoneInfo | None, others: str = "") -> datetime:
    malformed = field.error(f"'{field.name}' needs {others}a time such as 2027-03-01 17:00.")
    if not (match := _TIME.fullmatch(field.text().strip().upper())):
        raise malformed
    year, month, day, hour, minute, second, half, offset = match.groups()
    clock = f"{hour}:{minute}:{second or 0}{half or ''}" if hour else "23:59:59"
    form = "%Y-%m-%d " + ("%I:%M:%S%p" if half else "%H:%M:%S") + ("%z" if offset else "")
    text = f"{year}-{month}-{day} {clock}{(offset or '').replace('UTC', 'Z')}"
    try:
        moment = datetime.strptime(text, form)
    except ValueError:
        raise malformed from None
    if offset:
        return moment
    if zone is None:
        raise field.error("this time needs a zone; add a line like 'time_zone: America/Chicago'.")
    before, after = (zone.utcoffset(moment.replace(fold=fold)) for fold in (0, 1))
    if before is None or before != after:
        raise field.error("the clocks change at this time; choose another, or add its offset.")
    return moment.replace(tzinfo=timezone(before))
