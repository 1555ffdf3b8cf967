"""`tableilp grow`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tableilp.errors import TableILPError
from tableilp.printable import printable

if TYPE_CHECKING:
    from tableilp.grow.learning import Growth


def grow(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The folder of proposals.")
    ],
    tables: Annotated[
        list[str] | None,
        typer.Option(metavar="DIR", help="Repeatable. The tables to grow; by default the bundled."),
    ] = None,
    corpus: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="PATH", help="Repeatable. Text, Markdown or HTML; a file or a folder."
        ),
    ] = None,
    review: Annotated[
        bool, typer.Option("--review", help="Accept or reject the folder's proposals, one by one.")
    ] = False,
    open_relations: Annotated[
        bool, typer.Option("--open", help="Add subject, relation, object rows that fit no table.")
    ] = False,
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, help="Propose no row below this.")
    ] = 0.75,
    rounds: Annotated[int, typer.Option(min=1, max=100, help="Rounds of learning.")] = 8,
    uncoupled: Annotated[
        bool, typer.Option("--uncoupled", help="Learn each relation alone, for comparison.")
    ] = False,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Forget earlier runs' texts. Verdicts are kept.")
    ] = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Print the patterns and rules learned.")
    ] = False,
) -> None:
    """Propose new rows for your tables from text, and review them."""
    from tableilp.grow import growing
    from tableilp.grow.bootstrap import Settings
    from tableilp.grow.verdicts import VERDICT_FILE

    if corpus or not review:
        settings = Settings(not uncoupled, rounds, min_confidence)
        sources = tables or ["builtin"]
        if not (corpus or (output / VERDICT_FILE).exists()):
            raise TableILPError("name the text to learn from with --corpus.")
        growth = growing.grow(sources, corpus or [], output, settings, open_relations, fresh)
        _report(growth, output, verbose)
    if review:
        _review(output)


def _report(growth: "Growth", folder: Path, verbose: bool) -> None:
    from collections import Counter

    from tableilp.knowledge.readers import UNREVIEWED

    lines = []
    if verbose:
        for relation, patterns in growth.patterns.items():
            lines += [f"{relation}: {each} ({rate:.2f})" for each, rate in patterns.items()]
        for family, frames in growth.frames.items():
            lines += [f"{family.name}: {each} ({rate:.2f})" for each, rate in frames.items()]
        lines += map(str, growth.rules)
    counts = Counter(each.schema.name for each in growth.proposals if each.review == UNREVIEWED)
    lines += [f"{count:6}  {table}" for table, count in sorted(counts.items())]
    if counts:
        lines.append(f"Proposed rows: {counts.total()}. Next: tableilp grow --review -o {folder}")
    else:
        lines.append("No new rows. Add rows that the text also states, or more text.")
    print("\n".join(map(printable, lines)))


def _review(folder: Path) -> None:
    from tableilp.grow.proposals import ACCEPTED, NOTES
    from tableilp.grow.verdicts import VERDICT_FILE, Verdicts
    from tableilp.knowledge.readers import REJECTED, UNREVIEWED

    if not (folder / VERDICT_FILE).is_file():
        raise TableILPError(f"{folder} holds no proposals. Run grow with --corpus first.")
    verdicts = Verdicts(folder)
    waiting = [(s, row) for s in verdicts.sheets for row in s.rows if row[-1] == UNREVIEWED]
    meanings = {"a": ACCEPTED, "y": ACCEPTED, "r": REJECTED, "n": REJECTED}
    for number, (sheet, row) in enumerate(waiting, 1):
        cells = ", ".join(f"{h}: {c}" for h, c in zip(sheet.header[: -len(NOTES)], row) if c)
        print(printable(f"[{number}/{len(waiting)}] {sheet.table}  {cells}  ({row[-3]})"))
        print(printable(f"  {row[-2]}"))
        if (answer := _ask()) == "q":
            break
        if answer in meanings:
            verdicts.give(sheet, row, meanings[answer])
            verdicts.save()
            sheet.save()
    print(f"Rows left to review: {sum(row[-1] == UNREVIEWED for _, row in waiting)}.")


def _ask() -> str:
    while True:
        try:
            answer = input("  [a]ccept, [r]eject, [s]kip or [q]uit? ").strip().lower() or "s"
        except EOFError:
            print()
            return "q"
        for word in ("accept", "yes", "reject", "no", "skip", "quit"):
            if word.startswith(answer):
                return word[0]
