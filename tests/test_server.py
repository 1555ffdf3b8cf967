"""The JSON API and the aristo-mini protocol, on a real server."""

import asyncio
import json
import signal
import socket
import time

import httpx
import pytest

from tableilp import TableILPError
from tableilp.web.app import MAX_BODY_BYTES
from tableilp.web.guard import Access
from tests import scenes
from tests.commands import OWN, desk, exam, refusal, started, tableilp  # noqa: F401

JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    return tmp_path_factory.mktemp("tables")


@pytest.fixture(scope="module")
def client(tables):
    with (
        scenes.serving(scenes.scene_solver(tables, "ensemble")) as url,
        httpx.Client(base_url=url, trust_env=False, timeout=60) as client,
    ):
        yield client


def solved(client, question, **fields):
    return client.post("/api/solve", json={"question": question, **fields}).json()


def test_it_gives_the_command_lines_record(client, tables):
    own = ("--tables", tables, "--aligner", "lexical", "--format", "jsonl")
    (record,) = tableilp("solve", "-q", scenes.CHAIN, *own).records
    assert solved(client, scenes.CHAIN) == record
    assert solved(client, record["stem"], options=["yen", "euro"]) == record


def test_500_requests_at_once_get_the_command_lines_answers(client, tables):
    own = ("--tables", tables, "--aligner", "lexical", "--format", "jsonl")
    records = tableilp("solve", "exam.jsonl", *own).records

    async def post(line):
        body = json.dumps(json.loads(line)["question"] | {"answerKey": "A"})
        reader, writer = await asyncio.open_connection("127.0.0.1", client.base_url.port)
        head = f"POST /answer HTTP/1.0\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
        writer.write((head + body).encode())
        reply = json.loads((await reader.read()).partition(b"\r\n\r\n")[2])
        writer.close()
        return [each["confidence"] for each in reply["multipleChoiceAnswer"]["choiceConfidences"]]

    async def post_all():
        return await asyncio.gather(*map(post, exam(500).splitlines()))

    resource = pytest.importorskip("resource")  # both ends of every connection are in this process
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    assert asyncio.run(post_all()) == [[o["score"] for o in r["options"]] for r in records] * 125


def test_aristo_minis_page_can_drive_it(client):
    page = {"Origin": "http://localhost:9000"}
    choices = [{"label": "1", "text": "ruler"}, {"label": "2", "text": "balance"}]
    body = json.dumps({"stem": "Which tool measures mass?", "choices": choices, "answerKey": "9"})
    info = client.get("/solver-info", headers=page)
    reply = client.post("/answer", content=body, headers=page | {"Content-Type": "text/plain"})
    asks = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "content-type",
    }
    for each in (info, reply, client.options("/answer", headers=page | asks)):
        assert each.headers["Access-Control-Allow-Origin"] == page["Origin"]
    assert reply.json()["solverInfo"] == info.text
    ruler, balance = reply.json()["multipleChoiceAnswer"]["choiceConfidences"]
    assert [ruler["choice"], balance["choice"]] == choices
    assert balance["confidence"] > 0.5 > ruler["confidence"]


def test_a_row_is_switched_off_for_one_request(client):
    before = solved(client, scenes.TIE)
    after = solved(client, scenes.TIE, without=[["tool", 5]])
    assert after["answer"] == ["C"]
    assert after["options"][0]["support"]["rows"] == []
    assert after["options"][0]["votes"]["ir"] == {"score": None, "evidence": ""}
    assert solved(client, scenes.TIE) == before


@pytest.mark.parametrize("table", ["staff", "office", "map", "money"])
def test_a_chain_breaks_without_any_of_its_rows(client, table):
    support = solved(client, scenes.CHAIN, without=[[table, 2]])["options"][1]["support"]
    assert (table, 2) not in [(row["table"], row["line"]) for row in support["rows"]]
    assert len(support["rows"]) < 4


@pytest.mark.parametrize("name", ["paper", "pmi"])
def test_a_solver_that_cannot_leave_rows_out_says_so(tables, name):
    with pytest.raises(TableILPError, match="cannot leave rows out"):
        scenes.scene_solver(tables, name).solve(scenes.TIE, without=[("tool", 5)])


def test_exams_graphs_rows_health_and_docs(client):
    text = f"1. {scenes.LOOKUP}\nAnswer: C\n2. {scenes.CHAIN}\nAnswer: B\n"
    verdicts = [
        r["review"]["verdict"] for r in client.post("/api/exam", json={"text": text}).json()
    ]
    assert verdicts == ["Another option better supported", "Key supported"]
    graph = client.post("/api/graph?option=C", json={"question": scenes.LOOKUP})
    assert (graph.headers["Content-Type"], "No rows link" in graph.text) == ("image/svg+xml", True)
    (hit,) = client.get("/api/rows?q=thermometers").json()
    assert (hit["line"], hit["sentence"]) == (4, "tool: thermometer, measures: temperature")
    assert client.get("/health").json().items() >= {"status": "ok", "aligner": "lexical"}.items()
    paths, docs = client.get("/openapi.json").json()["paths"], client.get("/docs").text
    assert len(paths) == 9
    assert all(path in docs for path in paths)
    assert "://" not in docs


def test_a_files_name_is_only_text(client, tmp_path):
    reply = client.post("/api/exam", json={"text": str(tmp_path / "exam.jsonl")})
    assert "measures" not in reply.text
    assert "the text" in reply.text


@pytest.mark.parametrize(
    ("path", "body", "detail"),
    [
        ("/api/solve", "{", "JSON decode error"),
        ("/api/solve", "[]", "body: Input should be"),
        ("/api/solve", '{"question": "Why?"}', "found no options"),
        ("/api/solve", '{"question": "\\ud800"}', "body.question"),
        ("/api/solve", '{"question": "Why?", "options": ["a"]}', "needs 2 to 26 options"),
        ("/api/solve", '{"question": "Why? (A) a (B) b", "tables": "x"}', "body.tables"),
        ("/api/solve", '{"question": "Why? (A) a (B) b", "without": [["x", 2]]}', "no table is"),
        ("/api/graph?option=Z", '{"question": "Why? (A) a (B) b"}', "Choose from: A, B"),
        ("/api/exam", '{"text": " "}', "the text is empty"),
        pytest.param("/api/exam", json.dumps({"text": exam(501)}), "over 500", id="many"),
        ("/answer", "", "Invalid JSON"),
        ("/answer", '{"stem": "Why?"}', "choices: Field required"),
        ("/answer", '{"stem": "Why?", "choices": []}', "at least 2"),
        ("/answer", '{"stem": "Why? (A) a (B) b", "choices": []}', "choices"),
    ],
)
def test_a_bad_request_is_told_what_is_wrong(client, path, body, detail):
    reply = client.post(path, content=body, headers=JSON)
    assert reply.status_code == 422
    assert detail in reply.json()["detail"]


@pytest.mark.parametrize("path", ["/answer", "/api/solve"])
def test_an_oversized_body_is_refused_with_or_without_its_length(client, path):
    body = b" " * (MAX_BODY_BYTES + 1)
    for content in (body, iter([body])):
        assert client.post(path, content=content, headers=JSON).status_code == 413


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000"}, 200),
        ({"Host": "[::1]:8000", "Origin": "http://127.0.0.1:3000"}, 200),
        ({"Host": "school.example"}, 400),
        ({"Host": "[broken"}, 400),
        ({"Origin": "http://localhost.school.example"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_loopback_hosts_and_origins_are_served(client, headers, status):
    assert client.get("/health", headers=headers).status_code == status


def test_other_hosts_and_origins_can_be_allowed():
    access = Access.of(["Lab.example:8000"], ["https://school.example/"])
    assert access.refusal({"host": "lab.example:80", "origin": "http://lab.example:80"}) is None
    assert access.refusal({"host": "lab.example", "origin": "https://school.example"}) is None
    assert access.refusal({"host": "lab.example", "origin": "http://school.example"}) is not None
    assert "is no origin" in refusal("serve", *OWN, "--allow-origin", "school.example")


def test_a_port_in_use_is_an_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in refusal("serve", *OWN, "--port", taken.getsockname()[1])


def test_the_command_listens_on_loopback_until_ctrl_c():
    with started("serve", *OWN, "--port", 0) as process:
        url = next(line for line in process.stderr if "Serving" in line).split()[2]
        assert url.startswith("http://127.0.0.1:")
        assert httpx.get(f"{url}/health", trust_env=False).json()["status"] == "ok"
        process.send_signal(signal.SIGINT)
        sent = time.monotonic()
        assert process.wait(10) == 130
        assert time.monotonic() - sent < 1
