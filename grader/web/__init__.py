"""`byhand serve`: practice, assignments and LTI 1.3. Its libraries are in the extra `server`."""
