"""An HTTP reply, as the page, the health check and every refusal make one."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import NamedTuple


class Reply(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes

    @classmethod
    def sentence(cls, status: int, text: str, **headers: str) -> "Reply":
        plain = {"Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store"}
        return cls(status, plain | {name.replace("_", "-"): it for name, it in headers.items()}, f"{text}\n".encode())

    def head(self, *, last: bool) -> bytes:
        lines = [f"HTTP/1.1 {self.status} {HTTPStatus(self.status).phrase}", f"Content-Length: {len(self.body)}"]
        lines += [f"{name}: {value}" for name, value in self.headers.items()]
        lines += ["X-Content-Type-Options: nosniff", "Cross-Origin-Resource-Policy: same-origin"]
        return "\r\n".join([*lines, *(["Connection: close"] if last else []), "", ""]).encode()
