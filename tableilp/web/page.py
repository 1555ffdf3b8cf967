"""The web page, and the two routes that only it calls. All of its HTML is made on the server."""

from functools import cache
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import ChoiceLoader, PackageLoader
from pydantic import Field

from tableilp.exams import Question
from tableilp.explain import templating
from tableilp.explain.drawing import WIDTH
from tableilp.explain.question_view import question_html, verdict_line
from tableilp.explain.review import review
from tableilp.web.api import Exam, Strict, Without
from tableilp.web.service import Served, read_pasted

NARROWEST = 280
router = APIRouter(include_in_schema=False)
_templates = templating.templates.overlay(
    loader=ChoiceLoader([PackageLoader("tableilp.web"), PackageLoader("tableilp.explain")])
)


@cache
def _joined(*names: str) -> str:
    return "\n".join(_templates.get_template(name).render() for name in names)


class Viewed(Strict):
    question: Question
    without: Without
    width: int = Field(WIDTH, ge=0)


@router.get("/", response_class=HTMLResponse)
async def home(service: Served) -> str:
    return _templates.get_template("home.html").render(service=service)


@router.get("/docs", response_class=HTMLResponse)
async def docs(request: Request) -> str:
    """FastAPI's own page would load its scripts from the internet."""
    return _templates.get_template("docs.html").render(api=request.app.openapi())


@router.get("/page.css")
async def style() -> Response:
    return Response(_joined("page.css", "graph.css", "home.css"), media_type="text/css")


@router.get("/page.js")
async def script() -> Response:
    return Response(_joined("questions.js", "home.js"), media_type="text/javascript")


@router.post("/page/questions")
async def questions(exam: Exam, service: Served) -> list[Question]:
    return await service.in_turn(lambda: read_pasted(exam.text))


@router.post("/page/view")
async def view(viewed: Viewed, service: Served) -> dict[str, Any]:
    question, width = viewed.question, min(max(viewed.width, NARROWEST), WIDTH)
    result = await (
        service.attempt(question) if question.problem else service.solve(question, viewed.without)
    )
    verdict = review(result).verdict
    return {
        "headline": verdict_line(result),
        "confidence": result.confidence,
        "verdict": question.key and {"name": verdict, "tag": verdict.name.lower()},
        "html": question_html(result, width, service.solver.can_leave_out_rows),
    }
