"""Times the readers. Each reading has a process of its own, and includes the imports.

    python benchmarks/reading.py DATA/files    each real file, within 5 CPU seconds and 500 MB
    python benchmarks/reading.py --growth      made-up files of each format, at three sizes

Exits with 1 past those limits, if a made-up requirement is lost, or if time grows faster than size.
"""

import argparse
import io
import runpy
import sys
import tempfile
import threading
import time
import zipfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import psutil

SECONDS, MEGABYTES = 5, 500
SIZES = (300, 10_000, 100_000)
LARGEST_PDF = 10_000
SMALL_FILES, SMALL_SIZE = 500, 10
LINES_A_PAGE = 45

Rows = list[tuple[str, str]]


class Result(NamedTuple):
    requirements: int
    links: int
    skipped: int
    seconds: float
    megabytes: float


def read(paths: list[Path]) -> Result:
    process, peak = psutil.Process(), 0

    def watch() -> None:
        nonlocal peak
        while True:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)

    threading.Thread(target=watch, daemon=True).start()
    start = time.process_time()
    from ontogen.readers import read_specification

    found = read_specification(paths)
    seconds = time.process_time() - start
    return Result(
        len(found.requirements), len(found.links), len(found.skipped), seconds, peak / 2**20
    )


def measure(paths: list[Path]) -> Result:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(read, paths).result()


def as_text(rows: Rows) -> bytes:
    return "".join(f"{name}: {text}\n\n" for name, text in rows).encode()


def as_csv(rows: Rows) -> bytes:
    lines = (f'{name},"{text}",Approved,{rows[0][0]}\n' for name, text in rows)
    return ("ID,Text,Status,Parent\n" + "".join(lines)).encode()


def as_xlsx(rows: Rows) -> bytes:
    import xlsxwriter

    with xlsxwriter.Workbook(content := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.merge_range("A1:C1", "Door system")
        for number, row in enumerate([("ID", "Text"), *rows], start=1):
            sheet.write_row(number, 0, [*row, "Approved" if number > 1 else "Status"])
    return content.getvalue()


def as_reqif(rows: Rows) -> bytes:
    def value(name: str, text: str) -> str:
        return (
            f'<ATTRIBUTE-VALUE-STRING THE-VALUE="{text}"><DEFINITION>'
            f"<ATTRIBUTE-DEFINITION-STRING-REF>{name}</ATTRIBUTE-DEFINITION-STRING-REF>"
            "</DEFINITION></ATTRIBUTE-VALUE-STRING>"
        )

    objects = "".join(
        f'<SPEC-OBJECT IDENTIFIER="{name}"><VALUES>{value("ReqIF.ForeignID", name)}'
        f"{value('ReqIF.Text', text)}</VALUES></SPEC-OBJECT>\n"
        for name, text in rows
    )
    places = "".join(
        f"<SPEC-HIERARCHY><OBJECT><SPEC-OBJECT-REF>{name}</SPEC-OBJECT-REF></OBJECT>"
        "</SPEC-HIERARCHY>\n"
        for name, _ in rows
    )
    return (
        f"<REQ-IF><SPEC-OBJECTS>{objects}</SPEC-OBJECTS><SPECIFICATION LONG-NAME='Doors'>"
        f"<CHILDREN>{places}</CHILDREN></SPECIFICATION></REQ-IF>"
    ).encode()


def as_docx(rows: Rows) -> bytes:
    """Half of the requirements are paragraphs, and half are rows of a table."""
    import docx

    def paragraph(text: str) -> str:
        return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"

    half = len(rows) // 2
    table = "".join(
        f"<w:tr><w:tc>{paragraph(name)}</w:tc><w:tc>{paragraph(text)}</w:tc></w:tr>"
        for name, text in [("ID", "Text"), *rows[half:]]
    )
    body = "".join(paragraph(": ".join(row)) for row in rows[:half]) + f"<w:tbl>{table}</w:tbl>"
    docx.Document().save(blank := io.BytesIO())
    with zipfile.ZipFile(blank) as parts, zipfile.ZipFile(content := io.BytesIO(), "w") as filled:
        for name in parts.namelist():
            filled.writestr(name, parts.read(name).replace(b"<w:body>", f"<w:body>{body}".encode()))
    return content.getvalue()


def as_pdf(rows: Rows) -> bytes:
    layouts = runpy.run_path(str(Path(__file__).parents[1] / "tests/readers/layouts.py"))
    lines = [f"{name}: {text}" for name, text in rows]
    pages = (lines[start : start + LINES_A_PAGE] for start in range(0, len(lines), LINES_A_PAGE))
    return layouts["pdf"](*(layouts["lines"](50, 726, *page) for page in pages)).encode()


WRITERS = {
    "txt": as_text,
    "md": as_text,
    "csv": as_csv,
    "xlsx": as_xlsx,
    "reqif": as_reqif,
    "docx": as_docx,
    "pdf": as_pdf,
}


def made_up(folder: Path, suffix: str, files: int, size: int) -> list[Path]:
    paths = [folder / f"{number}.{suffix}" for number in range(files)]
    for number, path in enumerate(paths):
        rows = [
            (f"REQ-{n}", f"When switch {n} is pressed, the control unit shall open the door.")
            for n in range(number * size, (number + 1) * size)
        ]
        path.write_bytes(WRITERS[suffix](rows))
    return paths


def growth(suffixes: list[str]) -> bool:
    titles = [*(f"{size:,}" for size in SIZES), f"{SMALL_FILES} files of {SMALL_SIZE}"]
    print("CPU s, MB" + "".join(f"{title:>18}" for title in titles))
    within = True
    for suffix in suffixes:
        cells, rates = [], []
        for files, size in [*((1, size) for size in SIZES), (SMALL_FILES, SMALL_SIZE)]:
            if suffix == "pdf" and size > LARGEST_PDF:
                cells.append("-")
                continue
            with tempfile.TemporaryDirectory() as folder:
                result = measure(made_up(Path(folder), suffix, files, size))
            cells.append(f"{result.seconds:.2f}, {result.megabytes:4.0f}")
            within &= result.requirements == files * size
            if files == 1:
                rates.append(result.seconds / size)
        within &= rates[-1] < 2 * rates[-2]
        print(f"{suffix:9}" + "".join(f"{cell:>18}" for cell in cells), flush=True)
    return within


def real_files(folder: Path) -> bool:
    print(f"{'file':40}{'requirements':>13}{'links':>7}{'skipped':>9}{'CPU s':>7}{'MB':>6}")
    within = True
    for path in sorted(path for path in folder.iterdir() if path.name != "SOURCES.md"):
        result = measure([path])
        print("{:40}{:13,}{:7,}{:9,}{:7.2f}{:6.0f}".format(path.name, *result))
        within &= result.seconds <= SECONDS and result.megabytes <= MEGABYTES
    return within


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    job = parser.add_mutually_exclusive_group(required=True)
    job.add_argument("folder", nargs="?", type=Path, help="the folder with the real files")
    job.add_argument("--growth", nargs="*", metavar="FORMAT", help=", ".join(WRITERS))
    arguments = parser.parse_args()
    if arguments.folder:
        return 0 if real_files(arguments.folder) else 1
    return 0 if growth(arguments.growth or list(WRITERS)) else 1


if __name__ == "__main__":
    sys.exit(main())
