"""`ask` and `define` through the server's API."""

import pytest

from tableilp import Solver

pytest.importorskip("fastapi")


@pytest.fixture
def client(write_tables):
    from fastapi.testclient import TestClient

    from tableilp.web.app import create_app

    folder = write_tables(tools="tool,measures\nruler,length\nbalance,mass\nclock,time")
    app = create_app(Solver(folder, aligner="lexical"))
    with TestClient(app, base_url="http://localhost") as client:
        yield client


def test_ask(client):
    reply = client.post("/api/ask", json={"question": "Which tool measures mass?"}).json()
    assert [(a["text"], a["rows"][0]["line"]) for a in reply["answers"]] == [("balance", 3)]
    assert client.post("/api/ask", json={"question": " "}).status_code == 422


def test_define(client):
    lines = client.get("/api/define", params={"term": "ruler"}).json()["lines"]
    assert [line["text"] for line in lines] == ["tool: ruler, measures: length"]
