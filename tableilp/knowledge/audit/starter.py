"""A small tablestore to start from."""

from pathlib import Path

from tableilp.errors import TableILPError
from tableilp.knowledge.spec import FORMAT, SPEC_FILE

FILES = {
    "rooms.csv": "room,floor\nMaple Room,ground floor\nCedar Room,attic\nBirch Room,basement\n",
    "meeting.csv": (
        "club,room\nchess club,Maple Room\nchoir; singing club,Cedar Room\nrobot club,Birch Room\n"
    ),
    "need.csv": "club,need\nchess club,chessboard\nchoir,piano\nrobot club,battery\n",
    SPEC_FILE: f"""\
# Optional: a table with no entry here, like rooms.csv, is read by its header.
format = {FORMAT}

[need]
reads = "the {{club}} needs a {{need}}"
key = ["club"]
relations = [["club", "needs", "need"]]
""",
}
QUESTION = "On which floor does the choir meet? (A) ground floor (B) attic (C) basement"


def write_starter(folder: Path) -> None:
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise TableILPError(f"{folder} already exists. Name a new or an empty folder.")
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in FILES.items():
            with (folder / name).open("x", encoding="utf-8") as file:
                file.write(text)
    except OSError as error:
        raise TableILPError(f"cannot write {folder}: {error.strerror or error}.") from None
