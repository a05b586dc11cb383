"""Every decision with its author and time. `decisions.csv` is one way to add to them."""

import getpass
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from ....exercises.io.files import read_bytes
from ....exercises.store import MAX_BYTES, decode_stored, locked, private_folder, save_stored
from ....solutions.errors import ByhandError
from ....solutions.record import Record
from ..submissions.find_student import Directory
from .editions import Edition, Editions
from .file import DecisionsFile, Line, TableRow, rows_of
from .merge import Decision, beyond, edits, meaning
from .parse import Placed

_FORMAT = 1


class _Log(Record, frozen=True):
    """`table` is the text of the typed rows when the decisions table was last read.

    `editions` are the points that the set has had while this file has kept them.
    """

    format: int
    decisions: tuple[Decision, ...] = ()
    table: str = ""
    editions: tuple[Edition, ...] = ()


def log_path(folder: Path) -> Path:
    return private_folder(folder) / "decided.json"


def login_name() -> str:
    with suppress(KeyError, OSError):
        return getpass.getuser()
    return "instructor"


def _standing(decisions: Sequence[Decision]) -> list[Line]:
    return [decision.line for decision in decisions if decision.undone_at is None]


class Decisions:
    """The decisions of one assignment. Opening them records whatever is new in the table."""

    def __init__(self, folder: Path, directory: Directory, backup: str = "", by: str = "") -> None:
        """`backup` is the ledger's copy of the table, and `by` the author of unsigned rows."""
        self._folder, self._directory, self._backup = folder, directory, backup
        self._by = by or login_name()
        with self._changing():
            pass

    @property
    def history(self) -> Sequence[Decision]:
        """In the order made, and in today's points. A place here is a number for `undo`."""
        if self._history[0] is not self._log.decisions:
            self._history = self._log.decisions, [*map(self._in_todays_points, self._log.decisions)]
        return self._history[1]

    def _in_todays_points(self, made: Decision) -> Decision:
        line = self.editions.shown(made.line)
        as_typed = (
            None if line.decision == made.line.decision else self.editions.dated(made.line, 0)
        )
        return replace(made, line=line, as_typed=as_typed)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        path = log_path(self._folder)
        with locked(self._folder, "decisions"):
            if path.exists():
                stored = decode_stored(read_bytes(path, MAX_BYTES), _Log, str(path), _FORMAT)
            else:
                rows = rows_of(self._backup.encode())
                known = (Decision(row.line, row.by) for row in rows if row.line.is_decided)
                stored = _Log(_FORMAT, tuple(known), self._backup)
            self.editions = Editions(stored.editions, self._directory)
            self._history: tuple[object, Sequence[Decision]] = None, ()
            self._log = replace(stored, editions=self.editions.every)
            self._read_table()
            try:
                self._restate_table()
                yield
            finally:
                # Until there is a decision or a table to type one in, the points do not matter.
                if self._log != stored and (self._log.decisions or self.table.path.exists()):
                    self._save()

    def _save(self) -> None:
        save_stored(log_path(self._folder), self._log)

    def _read_table(self) -> None:
        self.table = DecisionsFile(self._folder, self._log.table)
        typed = self._dated(self.table.rows())
        self._rows = self._shown(typed)
        if (text := self.table.typed_text()) != self._log.table:
            before = self._shown(self._dated(rows_of(self._log.table.encode())))
            added, undone = edits(self.history, before, self._rows, self._directory)
            as_typed = dict(zip(self._rows, typed, strict=True))
            self._apply([as_typed[row] for row in added], undone, self._by)
            self._log = replace(self._log, table=text)

    def _dated(self, rows: Sequence[TableRow]) -> list[TableRow]:
        lines = self.editions.recognised([row.line for row in rows], _standing(self._log.decisions))
        return [row._replace(line=line) for row, line in zip(rows, lines, strict=True)]

    def _shown(self, dated: Sequence[TableRow]) -> list[TableRow]:
        return [row._replace(line=self.editions.shown(row.line)) for row in dated]

    def _restate_table(self) -> None:
        """Rewrite the rows that someone would misread, since they are in earlier points."""
        if len(self.editions.every) == 1 or self.table.fault:
            return
        stale = {
            at: new.line
            for at, (old, new) in enumerate(zip(self.table.rows(), self._rows, strict=True))
            if new.line not in (old.line, self.editions.dated(old.line))
        }
        if stale:
            # A row is rewritten only once the decision that it shows is safe.
            self._save()
            # A table that Excel holds open means the same as it is, and is tried again next time.
            with suppress(ByhandError):
                self.table.replace_rows(stale)
            self._read_table()

    def _apply(self, added: Sequence[TableRow], undone: Collection[int], by: str) -> None:
        decisions, now = list(self._log.decisions), time.time()
        for at in undone:
            decisions[at] = replace(decisions[at], undone_by=by, undone_at=now)
        decisions += (Decision(self.editions.dated(row.line), row.by or by, now) for row in added)
        self._log = replace(self._log, decisions=tuple(decisions))

    def _meanings(self, lines: Sequence[Line]) -> list[Line]:
        return [meaning(line, self._directory) for line in lines]

    def in_force(self) -> list[Placed]:
        """Each decision that stands, with its place in the table if the table has it."""
        places: dict[Line, list[str]] = defaultdict(list)
        for row in reversed(self._rows):
            places[meaning(row.line, self._directory)].append(row.place)
        made, name = _standing(self._log.decisions), self.table.path.name
        return [
            Placed(places[key].pop() if places[key] else name, line, self.editions.out_of(line))
            for line, key in zip(made, self._meanings(_standing(self.history)), strict=True)
        ]

    def decide(self, lines: Sequence[Line], by: str, undo: Collection[int] = ()) -> None:
        """Record new decisions and undo old ones, in one step. Check them with `Rulings` first."""
        self.decide_by_plan(lambda _: (lines, undo), by)

    def decide_by_plan(
        self, plan: Callable[[Sequence[Decision]], tuple[Sequence[Line], Collection[int]]], by: str
    ) -> None:
        """The same, with `plan` choosing them from the history while nobody else can add to it."""
        with self._changing():
            lines, undo = plan(self.history)
            standing = [at for at in undo if self.history[at].undone_at is None]
            self._apply([TableRow("", line) for line in lines], standing, by)
            self._save()
            # A table that Excel holds open is brought up to date by the next `grade`.
            with suppress(ByhandError):
                self._show()

    def merge(self, copy: Path) -> None:
        """Add the rows of someone's copy of the table that are new."""
        every = rows_of(read_bytes(copy), str(copy))
        rows = [row for row in every if row.line.is_decided]
        with self._changing():
            edition = self.editions.of_copy([row.line for row in every])
            made = [decision.line for decision in self._log.decisions]
            lines = self.editions.recognised([row.line for row in rows], made, edition)
            known = self._meanings([decision.line for decision in self.history])
            new = beyond(self._meanings([*map(self.editions.shown, lines)]), known)
            self._apply([rows[at]._replace(line=lines[at]) for at in new], (), self._by)
            self._save()
            self._show()

    def update_table(self, questions: Sequence[Line] | None = None) -> list[Line]:
        """Make the table show the decisions that stand, and these open questions.

        Gives the decisions that it lacked.
        """
        with self._changing():
            return self._show(questions)

    def _show(self, questions: Sequence[Line] | None = None) -> list[Line]:
        if self.table.fault:
            return []
        active, rows = _standing(self.history), [row.line for row in self._rows]
        standing, shown = self._meanings(active), self._meanings(rows)
        lacking = [active[at] for at in beyond(standing, shown)]
        undone = {at for at in beyond(shown, standing) if rows[at].is_decided}
        if lacking or undone or questions is not None:
            asked = None if questions is None else [*map(self.editions.dated, questions)]
            self.table.rewrite(lacking, undone, asked)
            self._read_table()
        return lacking
