"""Join the routes, the guard and the page's files."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import zxingcpp
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from hanmo import HanmoError
from hanmo.web.foresight import Foresight
from hanmo.web.guard import Guard, is_local
from hanmo.web.hand_routes import hand_routes
from hanmo.web.ink_routes import ink_routes
from hanmo.web.job_routes import job_routes
from hanmo.web.jobs import Jobs
from hanmo.web.shelf import Gone, Json, Shelf, Stale

STATIC = Path(__file__).with_name("static")


def application(folder: Path, guard: Guard) -> FastAPI:
    shelf = Shelf(folder)
    jobs, foresight = Jobs(shelf), Foresight()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        foresight.stop()
        jobs.stop()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.middleware("http")(guard)
    app.include_router(hand_routes(shelf, jobs, foresight))
    app.include_router(ink_routes(shelf, foresight))
    app.include_router(job_routes(shelf, jobs))

    @app.get("/api/invitation")
    def invitation(request: Request) -> Json:
        if not (guard.invitation and is_local(request)):
            return {}
        code = zxingcpp.create_barcode(guard.invitation, zxingcpp.BarcodeFormat.QRCode)
        return {"url": guard.invitation, "svg": code.to_svg()}

    @app.exception_handler(HanmoError)
    def mistake(_: Request, error: HanmoError) -> Response:
        status = 404 if isinstance(error, Gone) else 409 if isinstance(error, Stale) else 400
        return JSONResponse({"error": str(error).encode(errors="replace").decode()}, status)

    @app.exception_handler(RequestValidationError)
    def malformed(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        return JSONResponse({"error": f"{first['loc'][-1]!a}: {first['msg']}."}, 400)

    mimetypes.add_type(
        "text/javascript", ".js"
    )  # Windows may have it as text, which modules refuse
    app.mount("/", StaticFiles(directory=STATIC, html=True))
    return app
