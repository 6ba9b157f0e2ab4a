"""What the benchmarks of speed share: specifications of any size, timing, and a running server."""

import runpy
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

ONTOGEN = [sys.executable, "-m", "ontogen"]


class Bench:
    """Keeps specifications and builds in `work`, so that several benchmarks can share them."""

    def __init__(self, shared: Path, work: Path) -> None:
        self.shared, self.work = shared, work
        self._speed = runpy.run_path(str(shared / "bench/speed.py"))
        work.mkdir(parents=True, exist_ok=True)

    def spec(self, size: int, language: str = "en") -> Path:
        path = self.work / f"{language}-{size}.csv"
        if not path.exists():
            self._speed["write_spec"](self.shared / "data/specs", language, size, path)
        return path

    def run(self, *arguments: object) -> tuple[float, float]:
        """Return the seconds and the peak MiB of one command. Findings are no failure."""
        command = [*ONTOGEN, *map(str, arguments)]
        if arguments[0] == "build":
            return self._speed["run"](command)
        return seconds(lambda: self._quietly(command), 1), 0.0

    def built(self, size: int) -> tuple[Path, Path]:
        """The file and the store of an English build."""
        file, store = self.work / f"{size}.ttl", self.work / f"{size}.store"
        if not store.exists():
            self.run("build", self.spec(size), "-o", file, "--store", store)
        return file, store

    @staticmethod
    def _quietly(command: list[str]) -> None:
        result = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        if result.returncode > 1 or b"Traceback" in result.stderr:
            sys.exit(result.stderr.decode(errors="replace"))


def seconds(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


@contextmanager
def serving(source: Path, *options: object) -> Iterator[str]:
    """Yield the address of `ontogen serve` on loopback."""
    command = [*ONTOGEN, "serve", str(source), "--port", "0", *map(str, options)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield server.stderr.readline().split()[-1]
        finally:
            server.terminate()
