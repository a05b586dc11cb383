"""The web server: practice, an assignment, and LTI."""
