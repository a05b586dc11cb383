"""`byhand serve`: practice, assignments and LTI 1.3. Its libraries are in the extra `server`."""

from importlib.util import find_spec

from ...solutions.errors import ByhandError

_MODULES = ("alembic", "flask", "flask_wtf", "limits", "pylti1p3", "sqlalchemy", "waitress")


def require_extra() -> None:
    if not all(map(find_spec, _MODULES)):
        raise ByhandError(
            "this needs the extra 'server'. Install it, as in: pip install \".[server]\""
        )
