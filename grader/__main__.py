"""`python -m byhand.grader` is the `byhand` command, for when scripts are not on the path."""

from .cli import main

if __name__ == "__main__":
    main(prog_name="byhand")
