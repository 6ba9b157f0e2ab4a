"""Input past these limits is refused. Each lies well above what real specifications need."""

from ontogen.errors import InputError

MEGABYTE = 1 << 20

FILE_BYTES = 250 * MEGABYTE
UNPACKED_BYTES = 1000 * MEGABYTE
ARCHIVE_MEMBERS = 100_000
# This one is libxml2's own, which it enforces while parsing.
XML_DEPTH = 256
TABLE_CELLS = 20_000_000
MERGED_CELLS = 2_000_000
PDF_PAGES = 5_000
REQUIREMENT_CHARACTERS = 100_000


def check_cells(count: int, path: object) -> None:
    if count > TABLE_CELLS:
        raise InputError(f"{path} has more than the limit of {TABLE_CELLS:,} cells in a sheet.")
