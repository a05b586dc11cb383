"""Importing a module here adds its routes to the students' blueprint."""

from . import course_page as course_page
from . import own_practice as own_practice
from . import sheet as sheet
from .blueprint import routes as routes
