"""Keep other websites and other machines out."""

import ipaddress
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from fastapi import Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

MOST_JSON_BYTES = 16 * 2**20
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True, slots=True)
class Guard:
    """With an `address` on the network, other machines may join there by the `token`."""

    port: int
    address: str | None = None
    token: str = ""

    @property
    def invitation(self) -> str | None:
        return self.address and f"http://{self.address}:{self.port}/?token={self.token}"

    async def __call__(
        self, request: Request, answer: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        response = self._intercept(request) or await answer(request)
        response.headers.update(HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    def _intercept(self, request: Request) -> Response | None:
        headers, host = request.headers, request.headers.get("host", "")
        names = filter(None, ("127.0.0.1", "localhost", self.address))
        if host not in {f"{name}:{self.port}".removesuffix(":80") for name in names}:
            return _refusal("The studio does not answer to that name; open the address it printed.")
        opening = request.method == "GET" and request.url.path == "/"  # a link may lead here
        own_site = headers.get("sec-fetch-site", "none") in ("same-origin", "none")
        origin = headers.get("origin", f"http://{host}" if request.method == "GET" else "")
        if not (opening or (own_site and origin == f"http://{host}")):
            return _refusal("Other websites cannot use the studio.")
        if not is_local(request):
            cookie = f"hanmo-{self.port}"
            if opening and self._is_token(request.query_params.get("token", "")):
                joined = RedirectResponse("/", 303)
                joined.set_cookie(cookie, self.token, httponly=True, samesite="lax")
                return joined
            if not self._is_token(request.cookies.get(cookie, "")):
                return _refusal("Scan the studio's code on its computer to join it.")
        size = headers.get("content-length", "0")
        bounded = "transfer-encoding" not in headers and int(size) <= MOST_JSON_BYTES
        is_upload = request.method == "PUT" and request.url.path.endswith("/upload")
        return None if bounded or is_upload else _refusal("That is too much to send at once.", 413)

    def _is_token(self, given: str) -> bool:
        return bool(self.token) and secrets.compare_digest(given.encode(), self.token.encode())


def is_local(request: Request) -> bool:
    return request.client is not None and ipaddress.ip_address(request.client.host).is_loopback


def _refusal(message: str, status: int = 403) -> Response:
    return JSONResponse({"error": message}, status)
