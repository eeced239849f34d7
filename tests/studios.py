"""A real studio, in a process of its own."""

import subprocess
import sys
import time

import httpx
import numpy as np
from support import path_of


class Studio:
    def __init__(self, folder, *options, port=0):
        command = [sys.executable, "-m", "hanmo", "studio", "--no-browser", *options]
        command += ["--port", str(port), "--folder", str(folder)]
        self.folder, self.process = (
            folder,
            subprocess.Popen(command, stdout=subprocess.PIPE, text=True),
        )
        self.url = self.process.stdout.readline().split()[1].rstrip("/")
        self.client = httpx.Client(
            base_url=self.url, headers={"Origin": self.url}, timeout=60, trust_env=False
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.close()
        self.process.kill()
        self.process.communicate()

    def call(self, method, path, status=200, **options):
        response = self.client.request(method, f"/api/{path}", **options)
        assert response.status_code == status, response.text
        return response.json()

    def hand(self, *files, name="mine"):
        """The path of a new hand, which has read any files."""
        hand = "hands/" + self.call("POST", "hands", json={"name": name})["id"]
        if files:
            self.finished(hand, self.start(hand, files, kind="read"))
        return hand

    def start(self, hand, files=(), **options):
        job = self.call("POST", f"{hand}/jobs")["id"]
        for file in files:
            self.call(
                "PUT",
                f"{hand}/jobs/{job}/upload",
                params={"name": file.name},
                content=file.read_bytes(),
            )
        self.call("PUT", f"{hand}/jobs/{job}", json=options)
        return job

    def job(self, hand, key):
        return next(job for job in self.call("GET", hand)["jobs"] if job["id"] == key)

    def finished(self, hand, key):
        return until(lambda: (job := self.job(hand, key))["running"] is False and job)


def until(holds, seconds=90):
    end = time.monotonic() + seconds
    while not (value := holds()):
        assert time.monotonic() < end
        time.sleep(0.1)
    return value


def pad_of(character):
    strokes = np.dstack([path_of(character), np.full(path_of(character).shape[:2], 0.5)])
    return {
        "format": "hanmo-pad",
        "version": 1,
        "character": character,
        "strokes": strokes.tolist(),
    }
