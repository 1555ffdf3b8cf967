"""Whatever has happened to the cache, the answer is the same."""

import errno
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from commands import MASS, OWN, TOOLS, desk, finished, python, tableilp  # noqa: F401

from tableilp.knowledge import cache, extracts
from tableilp.knowledge.build import build_index
from tableilp.knowledge.store import open_stores

BUILDER = """
import sys, time, numpy as np
from tableilp.knowledge.cache import cached, pack

def build():
    print("built")
    time.sleep(0.3)
    return pack({}, numbers=np.arange(10))

print("ready", flush=True)
sys.stdin.readline()
print(cached("toy", ["same"], build).arrays["numbers"].sum())
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLEILP_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def entries(parent):
    return [path for path in parent.iterdir() if path.is_dir()]


def fetch(number):
    """Whether the bundle had to be built. It must be right in any case."""
    built = []

    def build():
        built.append(number)
        return cache.pack({"number": number}, values=np.full(1000, number))

    arrays, meta = cache.cached("toy", [str(number)], build)
    assert (arrays["values"].tolist(), meta) == ([number] * 1000, {"number": number})
    assert len(built) <= 1
    return bool(built)


def answer():
    return tableilp("solve", "-q", MASS, "--format", "jsonl", *OWN)


DAMAGE = {
    "emptied": lambda path: path.write_bytes(b""),
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:-3]),
    "one bit": lambda path: path.write_bytes(
        (data := path.read_bytes())[:-3] + bytes([data[-3] ^ 1]) + data[-2:]
    ),
    "removed": Path.unlink,
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("file", ["values.npy", "meta.json", "checksum"])
def test_a_damaged_entry_is_rebuilt_once(folder, file, damage):
    assert [fetch(7), fetch(7)] == [True, False]
    DAMAGE[damage](entries(folder / "toy")[0] / file)
    assert [fetch(7), fetch(7)] == [True, False]


def test_an_entry_under_the_name_of_another_is_not_used(folder):
    fetch(1)
    [first] = entries(folder / "toy")
    fetch(2)
    [second] = set(entries(folder / "toy")) - {first}
    shutil.copytree(first, second, dirs_exist_ok=True)
    assert fetch(2)


def test_a_zeroed_index_gives_the_same_answer_and_holds_no_pickle(folder):
    clean = answer()
    [entry] = entries(folder / "index")
    assert {path.suffix for path in entry.iterdir()} == {".npy", ".json", ""}
    for path in entry.glob("*.npy"):
        np.save(path, np.zeros_like(np.load(path, allow_pickle=False)))
    assert answer() == clean


def test_another_version_builds_its_own_index(folder, monkeypatch):
    clean = answer()
    monkeypatch.setattr("tableilp.knowledge.index.code_digest", lambda: "newer")
    assert answer() == clean
    assert len(entries(folder / "index")) == 2


def test_an_edit_changes_the_next_answer_even_with_the_same_size_and_time():
    table, [before] = Path("tools/tool.csv"), answer().records
    stat = table.stat()
    table.write_text(TOOLS.replace("ruler,length\nbalance,mass", "ruler,mass\nbalance,length"))
    os.utime(table, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    [after] = answer().records
    assert (before["answer"], after["answer"]) == (["B"], ["A"])
    assert before["tables_hash"] != after["tables_hash"]


def test_an_index_made_from_earlier_extracts_equals_one_made_afresh(folder, monkeypatch):
    Path("tools/unit.csv").write_text("quantity,unit\nmass,gram\nlength,meter\n")
    build_index(open_stores(["tools"]))
    Path("tools/unit.csv").write_text("quantity,unit\nMass,gram\ntime,second; hour\n")
    extracted, extract = [], extracts._extract
    monkeypatch.setattr(
        extracts, "_extract", lambda t, *rest: extracted.append(t.schema.name) or extract(t, *rest)
    )
    patched = build_index(open_stores(["tools"]))
    assert extracted == ["unit"]
    shutil.rmtree(folder)
    fresh = build_index(open_stores(["tools"]))
    assert patched.meta == fresh.meta
    np.testing.assert_equal(patched.arrays, fresh.arrays)


def test_an_unwritable_cache_is_told_once(folder):
    clean = answer()
    shutil.rmtree(folder)
    folder.write_text("a file is in the way")
    assert answer().out == clean.out
    ran = tableilp("evaluate", "exam.jsonl", "--ablate", "one-row", "--corpus", "exam.jsonl", *OWN)
    assert (ran.status, ran.err.count("\n")) == (0, 1)
    assert ran.err.startswith(f"Cannot write the cache in {folder}")


def test_a_full_disk_leaves_nothing_behind(folder, monkeypatch, caplog):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(np, "save", full)
    assert fetch(1)
    assert entries(folder / "toy") == []
    assert "No space left" in caplog.text


def test_two_processes_build_one_entry_once():
    with python("-c", BUILDER) as one, python("-c", BUILDER) as other:
        assert [each.stdout.readline() for each in (one, other)] == ["ready\n"] * 2
        for each in (one, other):
            print(file=each.stdin, flush=True)
        assert sorted(finished(each).out for each in (one, other)) == ["45\n", "built\n45\n"]


def test_the_least_recently_used_entries_go(folder, monkeypatch):
    monkeypatch.setattr(cache, "KEPT_ENTRIES", 3)
    for number in (1, 2, 3, 1, 4):
        fetch(number)
        for entry in entries(folder / "toy"):  # a file system's clock can be coarse
            os.utime(entry, (0, entry.stat().st_mtime - 10))
    assert [bundle.meta["number"] for bundle in cache.earlier("toy")] == [4, 1, 3]


def test_the_size_is_bounded_and_other_folders_are_spared(folder, monkeypatch):
    monkeypatch.setattr(cache, "KEPT_BYTES", 20_000)
    (folder / "toy" / "thesis").mkdir(parents=True)
    for number in range(5):
        fetch(number)
    assert len(list(cache.earlier("toy"))) == 2
    assert (folder / "toy" / "thesis").exists()
