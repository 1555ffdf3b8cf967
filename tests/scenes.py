"""Small tables whose graphs have each shape that a picture must cope with."""

import threading
from contextlib import contextmanager

from tableilp import Solver

MARKUP = "<img src=x onerror=window.ran=1></script><script>window.ran=1</script>"
TRAITS = range(28)
TABLES = {
    "tool": "tool,measures\nruler,length\nbalance,mass\nthermometer,temperature\n"
    f"clock,time\nstopwatch,time\n{MARKUP} gauge,pressure",
    "staff": "person,company\nMira,Zorblat\nTomas,Quillon",
    "office": "company,city\nZorblat,Lyon\nQuillon,Osaka",
    "map": "city,country\nLyon,France\nOsaka,Japan",
    "money": "country,currency\nFrance,euro\nJapan,yen",
    "planet": f"planet,{','.join(f'trait{n}' for n in TRAITS)},moon\n"
    f"Mars,{','.join(f'v{n}x' for n in TRAITS)},Phobos; Deimos; the small moon of fear",
}
LOOKUP = "Which tool measures mass? (A) ruler (B) balance (C) violin"
CHAIN = "What is the currency of the country of the city of Mira's company? (A) yen (B) euro"
TIE = "Which tool measures time? (A) clock (B) ruler (C) stopwatch"
WIDE = "Which moon does Mars have? (A) Titan (B) Deimos"
UNKNOWN = "Who composed operas? (A) Verdi (B) Rodin"
ODD_ONE = "Which tool does NOT measure time? (A) clock (B) ruler (C) stopwatch"
HOSTILE = f"Which tool {MARKUP} measures pressure? (A) ruler (B) {MARKUP} gauge"


def scene_solver(folder, solver="tableilp"):
    for name, text in TABLES.items():
        (folder / f"{name}.csv").write_text(text + "\n", encoding="utf-8")
    return Solver(folder, aligner="lexical", solver=solver)


@contextmanager
def serving(solver):
    """The address of a real server on loopback, which ends with the block."""
    from tableilp.web.app import create_app
    from tableilp.web.listening import listen, server_for, url_of

    server = server_for(create_app(solver))
    with listen("127.0.0.1", 0) as listener:
        url, thread = url_of(listener), threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()
