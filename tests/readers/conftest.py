import pytest

from ontogen.options import ReadOptions
from ontogen.readers import read_specification


@pytest.fixture
def write(tmp_path):
    def run(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return run


@pytest.fixture
def read(write):
    """Read one file with the given name and content."""
    return lambda name, content, **options: read_specification(
        [write(name, content)], (), ReadOptions(**options)
    )


@pytest.fixture
def texts():
    return lambda specification: {r.identifier: r.text for r in specification.requirements}


@pytest.fixture
def reasons():
    return lambda specification: {item.text: item.reason for item in specification.skipped}
