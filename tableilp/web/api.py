"""The JSON API."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, ConfigDict, Field

from tableilp.ask import views
from tableilp.ask.defining import LENGTH
from tableilp.exams import Question, parse_question
from tableilp.explain.drawing import svg_document
from tableilp.explain.records import record
from tableilp.explain.review import review_record
from tableilp.knowledge.audit.lookup import search_rows
from tableilp.web.service import Served, read_pasted

router = APIRouter()
Without = Annotated[
    list[tuple[str, int]],
    Field(
        default_factory=list,
        max_length=200,
        description="Rows to switch off, each as its table and line.",
    ),
]


class Strict(BaseModel):
    """A mistyped field is refused, not ignored."""

    model_config = ConfigDict(extra="forbid")


class Asked(Strict):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"question": "Which tool measures mass?", "options": ["ruler", "balance"]}]
        }
    )
    question: str = Field(min_length=1, description='The stem, or "stem (A) … (B) …".')
    options: list[Annotated[str, Field(min_length=1)]] | None = Field(
        None, description="The options, unless the question holds them."
    )
    without: Without

    def read(self) -> Question:
        if self.options is None:
            return parse_question(self.question)
        return Question.of(self.question, self.options)


class Exam(Strict):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"text": "1. Which is a gas? (A) ice (B) steam"}]}
    )
    text: str = Field(min_length=1, description="A question or a whole test, in any text layout.")


class OpenQuestion(Strict):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"question": "Which tool measures mass?"}]}
    )
    question: str = Field(min_length=1, description="A question with no options.")


class Found(BaseModel):
    file: str
    line: int
    sentence: str


@router.get("/health")
async def health(service: Served) -> dict[str, Any]:
    """Says that the server is up, and what it answers with. It does not wait for the solver."""
    return {"status": "ok", "rows": service.solver.index.size, **vars(service.solver.provenance)}


@router.post("/api/solve")
async def solve(asked: Asked, service: Served) -> dict[str, Any]:
    """Answers one question with the record that `tableilp solve --format jsonl` writes."""
    return record(await service.solve(asked.read(), asked.without))


@router.post(
    "/api/graph", response_class=Response, responses={200: {"content": {"image/svg+xml": {}}}}
)
async def graph(
    asked: Asked,
    service: Served,
    option: Annotated[str | None, Query(description="A label; by default the answer's.")] = None,
) -> Response:
    """Draws an option's support graph as SVG."""
    result = await service.solve(asked.read(), asked.without)
    return Response(svg_document(result, option), media_type="image/svg+xml")


@router.post("/api/exam")
async def exam(exam: Exam, service: Served) -> list[dict[str, Any]]:
    """Answers a test with a record for each question, and in it the review's verdict on the key."""
    questions = await service.in_turn(lambda: read_pasted(exam.text))
    return [review_record(await service.attempt(question)) for question in questions]


@router.post("/api/ask")
async def ask(asked: OpenQuestion, service: Served) -> dict[str, Any]:
    """Answers an open question with the record that `tableilp ask --format jsonl` writes."""
    return views.record(await service.in_turn(lambda: service.asker.ask(asked.question)))


@router.get("/api/define")
async def define(
    service: Served,
    term: Annotated[str, Query(min_length=1, max_length=500, description="A word or a phrase.")],
    length: Annotated[int, Query(ge=1, description="At most this many characters.")] = LENGTH,
) -> dict[str, Any]:
    """Gives a short profile of a term, each line with its source."""
    definition = await service.in_turn(lambda: service.asker.define(term, length))
    return views.definition_record(definition)


@router.get("/api/rows")
async def rows(
    service: Served,
    q: Annotated[str, Query(min_length=1, max_length=500, description="The words to look for.")],
    limit: Annotated[int, Query(ge=1, le=100, description="At most this many, up to 100.")] = 20,
) -> list[Found]:
    """Searches the tables, and lists the best rows first."""
    hits = await service.in_turn(lambda: search_rows(service.solver.index, q, limit))
    return [Found(**hit._asdict()) for hit in hits]
