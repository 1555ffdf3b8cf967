"""Where the model comes from, and what happens when it can't be had."""

import socket
from pathlib import Path

import pytest
from commands import MASS, MEASURES, desk, finished, python, refusal, tableilp  # noqa: F401
from toy_model import write_model

from tableilp.align.encoder import Encoder

ASK = ("solve", "-q", MASS, "--tables", "tools")
WORDS = [*MEASURES, *MEASURES.values()]
IMPATIENT = (
    "from tableilp import cli; from tableilp.align import encoder; "
    "encoder.HUB_PATIENCE = 0.5; cli.main()"
)


def offline(hangs, *arguments):
    with socket.socket() as hub:
        hub.bind(("127.0.0.1", 0))
        if hangs:
            hub.listen()
        env = {
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.getsockname()[1]}",
            "HF_HOME": str(Path("hub").absolute()),
            "HF_HUB_CACHE": str(Path("hub").absolute()),
            "no_proxy": "127.0.0.1",
        }
        with python("-c", IMPATIENT, *arguments, env=env) as process:
            return finished(process)


@pytest.mark.parametrize("hangs", [False, True])
def test_auto_says_in_one_line_that_it_goes_on_lexically(hangs):
    status, out, err = offline(hangs, *ASK)
    assert status == 0
    assert err.startswith("Aligning lexically: cannot download")
    assert err.count("\n") == 1
    assert "Answer: (B) balance" in out
    assert "lexical aligner" in out


def test_semantic_does_not_fall_back():
    status, out, err = offline(False, *ASK, "--aligner", "semantic")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "use the lexical aligner" in err


def test_a_model_folder(monkeypatch):
    write_model("toy", WORDS)
    status, out, err = tableilp(*ASK, "--model", "toy")
    assert (status, err) == (0, "")
    assert "Answer: (B) balance" in out
    assert "semantic aligner" in out
    monkeypatch.setenv("TABLEILP_MODEL", "toy")
    assert tableilp(*ASK).out == out


def test_a_bad_model_folder_is_no_reason_to_download():
    write_model("cut", WORDS)
    Path("cut/onnx/model_quantized.onnx").write_bytes(b"\x08")
    for folder in ("nowhere", "tools", "cut"):
        assert f"cannot load the model in {folder}" in refusal(*ASK, "--model", folder)


def test_cached_vectors_belong_to_the_tokenizer_too():
    write_model("one", WORDS)
    write_model("other", WORDS[::-1])
    assert Encoder(Path("one")).digest != Encoder(Path("other")).digest
