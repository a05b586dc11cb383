"""The links at the top of each of the instructor's pages."""

from typing import Any, NamedTuple

from flask import g, get_flashed_messages, request, url_for

from ....exercises.store import is_assignment
from ..course.layout import course_fault, course_title
from ..site import current_site
from .roles import Person, least_role

# Each tab has its words and its endpoint, and then any other endpoints that belong under it.
COURSE_TABS = [
    ("Assignments", "index", "edit_set", "set_text"),
    ("Gradebook", "gradebook", "term_student", "term_mistakes", "weights", "save_weights"),
    ("Roster", "roster_page"),
    ("Library", "library_page", "own_exercise"),
    ("Course", "course_settings"),
    ("LMS", "lms"),
]
ASSIGNMENT_TABS = [
    ("Students", "progress", "student", "decide_for_student", "change_student", "lms_accounts"),
    ("Hand out", "hand_out"),
    ("Files", "files", "upload_files", "settle_file", "reverse_upload"),
    ("Written answers", "written", "written_list", "written_answer", "score_answer"),
    ("Changes", "changes", "reverse_change"),
    ("Settings", "settings", "edit_set", "set_text"),
]
# These make or change assignments, which a server of one assignment's folder does not do.
_NEED_A_COURSE = ("roster_page", "library_page", "settings")


class Tab(NamedTuple):
    words: str
    address: str
    is_current: bool


class Navigation:
    """A tab is left out for anyone who may not open it."""

    def __init__(self, person: Person) -> None:
        self._person = person

    @property
    def _key(self) -> str | None:
        return (request.view_args or {}).get("key") or g.get("assignment_key")

    @property
    def is_course(self) -> bool:
        return not is_assignment(current_site().folder)

    def _tabs(self, table: list[tuple[str, ...]], current: str, **values: Any) -> list[Tab]:
        return [
            Tab(words, url_for(f"instructor.{first}", **values), current in (first, *others))
            for words, first, *others in table
            if least_role(f"instructor.{first}") <= self._person.role
            and (self.is_course or first not in _NEED_A_COURSE)
        ]

    @property
    def _endpoint(self) -> str:
        return (request.endpoint or "").removeprefix("instructor.")

    @property
    def course_name(self) -> str:
        return course_title(current_site().folder)

    @property
    def course_fault(self) -> str:
        return course_fault(current_site().folder)

    def course_tabs(self) -> list[Tab]:
        return self._tabs(COURSE_TABS, "index" if self._key else self._endpoint)

    def assignment_tabs(self) -> list[Tab]:
        return self._tabs(ASSIGNMENT_TABS, self._endpoint, key=self._key) if self._key else []

    @property
    def assignment_title(self) -> str:
        served = current_site().assignment(self._key or "")
        return served.edition().assignment.problem_set.title

    def messages(self) -> list[Any]:
        """What the request before this one said that it had done."""
        return get_flashed_messages()
