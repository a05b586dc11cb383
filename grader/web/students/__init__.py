"""The students' pages: the sheet, its marks, further attempts, practice and the course link."""
