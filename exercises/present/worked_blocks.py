"""What a worked solution shows, in order. The page, the PDF and the terminal all walk this."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from ...solutions.translation import tr
from ...solutions.worked.steps import Line, WorkedStep, WorkedTable
from ..load.text import Text
from .problem import Answer


class Chain(Struct, frozen=True, gc=False):
    """A formula, then the same with its numbers, then the result."""

    links: Line


class RightOptions(NamedTuple):
    """Any one of them is right; or, if `every` one is needed, all of them together."""

    texts: Sequence[Text]
    every: bool = False

    @property
    def joint(self) -> str:
        return "; " if self.every else f", {tr('or')} "


class Aside(NamedTuple):
    """A plain sentence. It is `minor` if it is only about the layout."""

    text: str
    minor: bool = False


WorkedBlock = Chain | WorkedTable | RightOptions | Aside


def blocks_of(work: WorkedStep, answers: Mapping[str, Answer]) -> list[WorkedBlock]:
    """What stands under a step's title and explanation."""
    blocks: list[WorkedBlock] = [*map(Chain, work.lines)]
    if table := work.table:
        shown: list[WorkedBlock] = [table]
        if table.rows_left_out:
            said = tr("{count} more rows are not shown.", count=table.rows_left_out)
            shown.append(Aside(said, minor=True))
        # A table with totals feeds the formula, so it comes first. Any other lists the results.
        blocks = shown + blocks if table.totals else blocks + shown
    if work.step.kind == "choice" and work.step.name in answers:
        blocks.append(RightOptions(answers[work.step.name].shown, work.step.tick == "all"))
    if work.undefined:
        reasons = "; ".join(map(tr, work.undefined.split("; ")))
        blocks.append(Aside(tr("Undefined: {reasons}.", reasons=reasons)))
    return blocks
