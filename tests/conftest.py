"""Fixtures for every test: a cache of their own, and small tables."""

from itertools import count
from textwrap import dedent

import pytest


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TABLEILP_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def write_tables(tmp_path):
    """`write_tables(tool="tool,measures\\nruler,length")` gives a new folder with tool.csv."""
    numbers = count(1)

    def write(**tables):
        folder = tmp_path / f"tables{next(numbers)}"
        folder.mkdir()
        for name, text in tables.items():
            (folder / f"{name}.csv").write_text(dedent(text).strip() + "\n", encoding="utf-8")
        return folder

    return write
