"""Where the ontologies and queries that ship with ontogen are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries both folders inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "ontologies").is_dir() else _PACKAGE.parent

ONTOLOGIES = _ROOT / "ontologies"
QUERIES = _ROOT / "queries"
