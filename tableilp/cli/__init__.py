"""The `tableilp` command. Each command imports what it needs when it runs, to keep start-up short."""

import atexit
import os
import sys
import threading
from typing import Annotated

import typer

from tableilp.cli import evaluate, perturb, solve, tables, train
from tableilp.errors import TableILPError
from tableilp.version import VERSION

FAILED, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (solve.solve, evaluate.evaluate, perturb.perturb, train.train):
    app.command()(command)
app.add_typer(tables.app, name="tables")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"tableilp {VERSION}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print it.")
    ] = False,
) -> None:
    """Answer multiple-choice questions from knowledge tables, and show the proof."""


def _run() -> int:
    from tableilp.cli.terminal import attach, complain

    attach()
    try:
        try:
            app(prog_name="tableilp")
        finally:
            sys.stdout.flush()
    except SystemExit as ending:
        return ending.code if isinstance(ending.code, int) else FAILED
    except BrokenPipeError:
        return PIPE_CLOSED
    except TableILPError as error:
        complain(str(error))
    except OSError as error:
        complain(f"{error.filename or 'cannot go on'}: {error.strerror or error}.")
    return BAD_INPUT


def main() -> None:
    # The matrices are small, and work is shared out by process, so BLAS threads would only spin.
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    # Python handles Ctrl-C in the main thread, between calls. An engine's call can be long, so the
    # command runs beside that thread.
    status = [FAILED]
    worker = threading.Thread(target=lambda: status.append(_run()), daemon=True)
    try:
        worker.start()
        while worker.is_alive():
            worker.join(0.2)
    except KeyboardInterrupt:
        from tableilp.cli.terminal import interrupted

        interrupted()
        status.append(INTERRUPTED)
    ending = INTERRUPTED if INTERRUPTED in status else status[-1]
    atexit._run_exitfuncs()
    os._exit(ending)
