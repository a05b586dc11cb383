"""Running a class: submissions in, marks kept, gradebooks and reports out."""
