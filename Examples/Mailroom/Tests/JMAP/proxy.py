"""An HTTP proxy on loopback that drops requests and replies."""
import http.client
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Literal

Fate = Literal["pass", "drop request", "drop reply", "hold reply"]


class Proxy(ThreadingHTTPServer):
    def __init__(self, target_port: int) -> None:
        super().__init__(("127.0.0.1", 0), Relay)
        self.url: str = f"http://127.0.0.1:{self.server_port}"
        self.target_port: int = target_port
        self.fates: dict[str, list[Fate]] = {}
        """What becomes of the next calls of each JMAP method."""
        self.redirect: str | None = None
        self.request_count: int = 0
        self.is_holding: threading.Event = threading.Event()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def next_fate(self, body: bytes) -> Fate:
        text: str = body.decode().replace("\\/", "/")
        return next((fates.pop(0) for method, fates in self.fates.items() if fates and f'"{method}"' in text), "pass")

    def stop(self) -> None:
        self.shutdown()
        self.server_close()


class Relay(BaseHTTPRequestHandler):
    server: Proxy

    def do_GET(self) -> None:
        self.server.request_count += 1
        body: bytes = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.server.redirect:
            return self.answer(307, [("Location", self.server.redirect)], b"")
        fate: Fate = self.server.next_fate(body)
        if fate == "drop request":
            return
        target: http.client.HTTPConnection = http.client.HTTPConnection("127.0.0.1", self.server.target_port, timeout=60)
        try:
            target.request(self.command, self.path, body or None, dict(self.headers))
            reply: http.client.HTTPResponse = target.getresponse()
            content: bytes = reply.read()
            if fate == "hold reply":
                self.server.is_holding.set()
                self.rfile.read()  # Until the app has gone.
            elif fate == "pass":
                self.answer(reply.status, reply.getheaders(), content)
        except (OSError, http.client.HTTPException):
            pass  # The server is down, or the app was killed.
        finally:
            target.close()

    do_POST = do_GET

    def answer(self, status: int, headers: list[tuple[str, str]], content: bytes) -> None:
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() in ("content-type", "content-encoding", "location", "www-authenticate"):
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)
