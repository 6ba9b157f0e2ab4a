"""Input past these limits is refused. Each lies well above what real specifications need."""

MEGABYTE = 1 << 20

FILE_BYTES = 250 * MEGABYTE
UNPACKED_BYTES = 1000 * MEGABYTE
ARCHIVE_MEMBERS = 100_000
# This one is libxml2's own, which it enforces while parsing.
XML_DEPTH = 256
TABLE_CELLS = 20_000_000
PDF_PAGES = 5_000
REQUIREMENT_CHARACTERS = 100_000
