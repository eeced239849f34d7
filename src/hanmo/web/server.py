"""Run the studio."""

import secrets
import socket
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from os import PathLike
from pathlib import Path

import filelock
import platformdirs
import uvicorn

from hanmo import HanmoError
from hanmo.core.files import writing
from hanmo.web.app import application
from hanmo.web.guard import Guard

PORT = 8765


def studio(
    *,
    port: int = PORT,
    folder: str | PathLike[str] | None = None,
    share: bool = False,
    browser: bool = True,
    announce: Callable[[str], None] = print,
) -> None:
    """Serve the studio until it is interrupted. The arguments are those of `hanmo studio`."""
    home = Path(folder or platformdirs.user_data_path("hanmo", appauthor=False)).resolve()
    with writing(home):
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = filelock.FileLock(home / "lock")
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout as error:
            raise HanmoError(
                f"A studio is using {home}; use that one, or another --folder."
            ) from error
    try:
        with _listener(port, share) as listener:
            port = listener.getsockname()[1]
            guard = Guard(port, _own_address(), secrets.token_urlsafe(24)) if share else Guard(port)
            app, url = application(home, guard), f"http://127.0.0.1:{port}/"
            announce(f"Studio: {url}")
            if guard.invitation:
                announce(f"Other devices: {guard.invitation}")
            if browser:
                webbrowser.open(url)
            settings = uvicorn.Config(app, log_level="warning", proxy_headers=False, ws="none")
            with suppress(KeyboardInterrupt):
                uvicorn.Server(settings).run([listener])
    finally:
        lock.release()


def _listener(port: int, share: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if share else "127.0.0.1", port))
    except (OSError, OverflowError) as error:
        raise HanmoError(f"Port {port} cannot be used; choose another --port.") from error


def _own_address() -> str:
    """That of this machine's default route. Connecting a datagram socket sends nothing."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))  # reserved for documentation
        except OSError as error:
            raise HanmoError("This machine is on no network; join one, or omit --share.") from error
        return str(probe.getsockname()[0])
