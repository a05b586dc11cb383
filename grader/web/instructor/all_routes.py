"""Importing a module here adds its routes to the instructor's blueprint."""

from . import home as home
from . import jobs as jobs
from . import lms as lms
from . import lms_accounts as lms_accounts
from . import marking as marking
from . import sign_in as sign_in
from .blueprint import routes as routes
from .setup import handouts as handouts
from .setup import library as library
from .setup import own_exercises as own_exercises
from .setup import roster as roster
from .setup import sets as sets
from .setup import staff as staff
from .setup import student_links as student_links
