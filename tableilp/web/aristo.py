"""The solver protocol of AI2's aristo-mini, by which its evaluation page drives a solver."""

from typing import Any

from fastapi import APIRouter, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tableilp.exams import question_from_record
from tableilp.web.service import Served

router = APIRouter()


class Choice(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)
    label: str
    text: str


class Posted(BaseModel):
    """Other fields are dropped here, so the key that the page sends never reaches the solver."""

    stem: str
    choices: list[Choice] = Field(min_length=2)


def _body() -> dict[str, Any]:
    schema = Posted.model_json_schema()
    schema["properties"]["choices"]["items"] = schema.pop("$defs")["Choice"]
    choices = [{"label": "A", "text": "ice"}, {"label": "B", "text": "steam"}]
    schema["examples"] = [{"stem": "Which is a gas?", "choices": choices}]
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


@router.get("/solver-info", response_class=PlainTextResponse)
async def solver_info(service: Served) -> str:
    """For aristo-mini: gives the solver's name as plain text."""
    return service.name


@router.post("/answer", openapi_extra=_body())
async def answer(request: Request, service: Served) -> dict[str, Any]:
    """For aristo-mini: gives each choice's confidence. It takes any Content-Type."""
    try:
        posted = Posted.model_validate_json(await request.body())
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None
    result = await service.solve(question_from_record(posted.model_dump()))
    confidences = [
        {"choice": choice, "confidence": option.score}
        for choice, option in zip(posted.choices, result.options)
    ]
    return {"solverInfo": service.name, "multipleChoiceAnswer": {"choiceConfidences": confidences}}
