"""Runs the commands of docs/repair.md, and holds them to the output that it shows."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs" / "repair.md"
STEP = re.compile(r"^\$ (.*<<'END'\n(?s:.*?)^END|(?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
DEFINITION = f'tableilp() {{ {shlex.quote(sys.executable)} -m tableilp "$@"; }}\n'


def test_the_page_shows_what_its_commands_print(tmp_path):
    page = PAGE.read_text(encoding="utf-8")
    blocks = re.findall(r"^```console\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    steps = [step for block in blocks for step in STEP.findall(block)]
    assert len(steps) == page.count("\n$ ") > 5
    for command, shown in steps:
        ran = subprocess.run(
            ["sh", "-c", DEFINITION + command],
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        printed = (ran.stdout + ran.stderr).strip()
        pattern = ".*".join(re.escape(part.strip()) for part in shown.split("…"))
        assert ran.returncode == 0, printed
        assert re.fullmatch(pattern, printed, re.DOTALL), f"$ {command}\n{printed}"
