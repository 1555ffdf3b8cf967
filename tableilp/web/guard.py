"""Keeps other web sites from using the server through a visitor's browser."""

from collections.abc import Sequence
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tableilp.errors import TableILPError

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
}


def host_of(url: str) -> str:
    """The host of a web address, or nothing if it is none."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    return (parts.hostname or "") if parts.scheme in ("http", "https") else ""


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@dataclass(frozen=True)
class Access:
    """The hosts and origins that are allowed beside loopback."""

    hosts: frozenset[str] = frozenset()
    origins: frozenset[str] = frozenset()

    @classmethod
    def of(cls, hosts: Sequence[str], origins: Sequence[str]) -> "Access":
        for origin in origins:
            if not host_of(origin) or urlsplit(origin).path.strip("/"):
                raise TableILPError(f"{origin!r} is no origin. Write it as https://example.org.")
        names = [host if host.count(":") > 1 else host_of(f"http://{host}") for host in hosts]
        for host, name in zip(hosts, names):
            if not name or "/" in host or "*" in host:
                raise TableILPError(f"{host!r} is no host. Give a name or an address alone.")
        return cls(
            frozenset(name.strip("[]").lower() for name in names),
            frozenset(origin.rstrip("/").lower() for origin in origins),
        )

    def refusal(self, headers: Headers) -> JSONResponse | None:
        address, origin = headers.get("host", "").lower(), headers.get("origin")
        host = host_of(f"http://{address}")
        if not (is_loopback(host) or host in self.hosts):
            return JSONResponse({"detail": "this host is not allowed. See --allow-host."}, 400)
        # CORS would only hide the reply: a plain POST from any site would still be worked on.
        own = (None, f"http://{address}", f"https://{address}", *self.origins)
        if origin not in own and not is_loopback(host_of(origin or "")):
            return JSONResponse({"detail": "this origin is not allowed. See --allow-origin."}, 403)
        return None


@dataclass
class Guard:
    app: ASGIApp
    access: Access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self.access.refusal(Headers(scope=scope)) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send_with_policy)
