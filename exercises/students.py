"""Who an assignment is for."""

import msgspec


class Student(msgspec.Struct, frozen=True, omit_defaults=True):
    """One line of a roster.

    `lms` names the system that the roster came from, if any. `columns` holds the identity columns
    that its gradebook import and its download file names need, under that system's own headers.
    """

    id: str
    name: str = ""
    email: str = ""
    lms: str = ""
    columns: dict[str, str] = {}
