"""`tableilp serve`."""

from importlib.util import find_spec
from typing import Annotated

import typer

from tableilp.cli import options
from tableilp.errors import TableILPError


def serve(
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 finds a free one.")
    ] = 8000,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. There is no log-in.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Repeatable. Another name that the server is called by."),
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="Repeatable. Another site whose pages may call it."),
    ] = None,
    tables: options.Tables = None,
    corpus: options.Corpus = None,
    solver: options.SolverName = "ensemble",
    aligner: options.Aligner = "auto",
    engine: options.Engine = "auto",
    model: options.Model = None,
) -> None:
    """Serve a web page, a JSON API and the aristo-mini solver protocol."""
    if not all(map(find_spec, ("fastapi", "uvicorn"))):
        raise TableILPError(
            'the server needs FastAPI and uvicorn. Install the extra: pip install ".[serve]"'
        )
    from tableilp.cli.terminal import say
    from tableilp.solvers.solver import Solver
    from tableilp.web.app import create_app
    from tableilp.web.guard import Access, is_loopback
    from tableilp.web.listening import listen, server_for, url_of

    access = Access.of([host, *(allow_host or ())], allow_origin or ())
    with listen(host, port) as listener:  # first, so that a port in use fails at once
        made = Solver(
            tables, corpus=corpus or (), solver=solver, aligner=aligner, engine=engine, model=model
        )
        if not is_loopback(host):
            say("Anyone who can reach this address can ask questions and read the tables.")
        say(f"Serving at {url_of(listener)} (Ctrl-C stops it).")
        server_for(create_app(made, access)).run([listener])
