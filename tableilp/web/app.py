"""Puts the routes and their guards together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.cors import CORSMiddleware

from tableilp.errors import TableILPError
from tableilp.printable import printable
from tableilp.solvers.solver import Solver
from tableilp.version import VERSION
from tableilp.web import api, aristo, page
from tableilp.web.guard import Access, Guard
from tableilp.web.service import Service

MAX_BODY_BYTES = 1_000_000
MAX_DETAIL = 500
_ABOUT = (
    "Answers multiple-choice questions from knowledge tables, and shows the proof. "
    'A bad request gets status 422 and {"detail": "what is wrong"}; '
    f"one of over {MAX_BODY_BYTES:,} bytes gets 413."
)


async def _refuse(_: Request, error: Exception) -> JSONResponse:
    """FastAPI's own reply would repeat the whole of the bad input."""
    detail = str(error)
    if isinstance(error, RequestValidationError):
        detail = "; ".join(
            f"{'.'.join(map(str, fault['loc'])) or 'body'}: {fault['msg']}"
            for fault in error.errors()
        )
        if isinstance(error.body, bytes):
            detail = "send JSON, with the header Content-Type: application/json."
    return JSONResponse({"detail": printable(detail[:MAX_DETAIL])}, 422)


def create_app(solver: Solver, access: Access | None = None) -> FastAPI:
    service = Service(solver)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        service.close()

    refused = {"type": "object", "properties": {"detail": {"type": "string"}}}
    app = FastAPI(
        title="TableILP",
        version=VERSION,
        description=_ABOUT,
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        exception_handlers={TableILPError: _refuse, RequestValidationError: _refuse},
        responses={
            "4XX": {"description": "Refused", "content": {"application/json": {"schema": refused}}}
        },
    )
    app.state.service = service
    for module in (api, aristo, page):
        app.include_router(module.router)
    # The last to be added is the first to see a request, so CORS meets only allowed origins.
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MAX_BODY_BYTES)
    app.add_middleware(
        CORSMiddleware, allow_origin_regex=".*", allow_methods=["GET", "POST"], allow_headers=["*"]
    )
    app.add_middleware(Guard, access=access or Access())
    return app
