"""Reads each file of a folder in a process of its own, and reports time, memory and counts.

    python benchmarks/reading.py DATA/files

Exits with 1 if a file takes more than 5 CPU seconds or 500 MB.
"""

import argparse
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import psutil

SECONDS, MEGABYTES = 5, 500


def measure(path: Path) -> tuple[int, int, int, float, float]:
    process, peak = psutil.Process(), 0

    def watch() -> None:
        nonlocal peak
        while True:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.01)

    threading.Thread(target=watch, daemon=True).start()
    start = time.process_time()
    from ontogen.readers import read_specification

    read = read_specification([path])
    seconds = time.process_time() - start
    return len(read.requirements), len(read.links), len(read.skipped), seconds, peak / 2**20


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder with the sample files")
    paths = sorted(p for p in parser.parse_args().folder.iterdir() if p.name != "SOURCES.md")
    print(f"{'file':40}{'requirements':>13}{'links':>7}{'skipped':>9}{'CPU s':>7}{'MB':>6}")
    within = True
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for path, result in zip(paths, pool.map(measure, paths), strict=True):
            print("{:40}{:13,}{:7,}{:9,}{:7.2f}{:6.0f}".format(path.name, *result))
            within &= result[3] <= SECONDS and result[4] <= MEGABYTES
    return 0 if within else 1


if __name__ == "__main__":
    sys.exit(main())
