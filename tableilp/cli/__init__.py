"""The `tableilp` command. Each command imports what it needs when it runs, for a quick start."""

import atexit
import os
import signal
import sys
import threading
from typing import Annotated, NoReturn

import typer

from tableilp.cli import ask, define, evaluate, grow, perturb, review, serve, solve, tables, train
from tableilp.errors import problem
from tableilp.version import VERSION

FAILED, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141
GRACE = 0.5  # seconds for cleaning up after Ctrl-C

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (solve.solve, review.review, serve.serve, ask.ask, define.define):
    app.command()(command)
for other in (evaluate.evaluate, perturb.perturb, train.train, grow.grow):
    app.command()(other)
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


def run(arguments: list[str] | None = None) -> int:
    """Run a command in this thread, and give its exit status."""
    from tableilp.cli.terminal import attached, complain

    try:
        with attached():
            try:
                app(arguments, prog_name="tableilp")
            finally:
                sys.stdout.flush()
    except SystemExit as ending:
        if isinstance(ending.__context__, BrokenPipeError):  # which typer has caught
            return PIPE_CLOSED
        return ending.code if isinstance(ending.code, int) else FAILED
    except BrokenPipeError:
        return PIPE_CLOSED
    except OSError as error:
        complain(f"{error.filename or 'cannot write the output'}: {error.strerror or error}.")
    except Exception as error:
        complain(problem(error))
    return BAD_INPUT


def _end(status: int) -> NoReturn:
    atexit._run_exitfuncs()
    os._exit(status)


def main() -> None:
    from tableilp.cli.terminal import interrupted

    def interrupt(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        threading.Timer(GRACE, os._exit, [INTERRUPTED]).start()
        interrupted()
        _end(INTERRUPTED)

    # The matrices are small, and work is shared out by process, so BLAS threads would only spin.
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    # Python handles Ctrl-C in the main thread, between calls. An engine's call can be long, so the
    # command runs beside that thread.
    status = [FAILED]
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, interrupt)
    command = threading.Thread(target=lambda: status.append(run()), daemon=True)
    command.start()
    while command.is_alive():
        command.join(0.1)
    _end(status[-1])
