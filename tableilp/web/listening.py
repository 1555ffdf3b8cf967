"""The socket, and the server that listens on it."""

import os
import socket

import uvicorn
from fastapi import FastAPI

from tableilp.errors import TableILPError

BACKLOG = 2048  # an evaluation page posts a whole exam at once


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, TypeError) as error:  # a name that can't be encoded is a TypeError
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "no such address"
        raise TableILPError(
            f"cannot listen on {host}, port {port}: {cause}. Choose another --port or --host."
        ) from None


def url_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def server_for(app: FastAPI) -> uvicorn.Server:
    config = uvicorn.Config(
        app, log_level="warning", backlog=BACKLOG, ws="none", proxy_headers=False
    )
    return uvicorn.Server(config)
