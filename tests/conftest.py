import csv
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

from ontogen.errors import ModelError
from ontogen.options import BuildOptions
from ontogen.pipeline import run_build
from ontogen.rdf.store import Store

ROOT = Path(__file__).parent.parent

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")
threadpool_limits(1)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """OpenThesaurus can be fetched only where there is apt. Without it, users skip and CI fails."""
    try:
        return (yield)
    except ModelError as error:
        if "OpenThesaurus" in str(error) and not os.environ.get("CI"):
            pytest.skip(str(error))
        raise


pytest_runtest_setup = pytest_runtest_call


def _write_csv(path, requirements, prefix):
    if not isinstance(requirements, dict):
        requirements = {f"{prefix}{n}": text for n, text in enumerate(requirements, start=1)}
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *requirements.items()])
    return path


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """Build from texts (R1, R2 ...; customer: C1 ...) or {identifier: text}; open the result."""

    def run(requirements, customer=None, output=None, **options):
        folder = tmp_path_factory.mktemp("build")
        if customer:
            options["customer"] = (_write_csv(folder / "customer.csv", customer, "C"),)
        specs = [_write_csv(folder / "spec.csv", requirements, "R")] if requirements else []
        output = output or folder / "req.ttl"
        run_build(specs, output, BuildOptions(**options))
        return Store(output)

    return run


def _example(name, tmp_path_factory):
    output = tmp_path_factory.mktemp("example") / "req.ttl"
    run_build([ROOT / "examples" / name], output, BuildOptions())
    return Store(output)


@pytest.fixture(scope="session")
def english_example(tmp_path_factory):
    return _example("tailgate-en.txt", tmp_path_factory)


@pytest.fixture(scope="session")
def german_example(tmp_path_factory):
    return _example("sitzsteuerung-de.txt", tmp_path_factory)


@pytest.fixture(scope="session")
def cli():
    """Run the command line in a process of its own."""

    def run(*arguments, cwd=None, **environment):
        return subprocess.run(
            [sys.executable, "-m", "ontogen", *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            cwd=cwd,
            env={**os.environ, "PYTHONPATH": str(ROOT), **environment},
        )

    return run


@pytest.fixture(scope="session")
def require():
    """Return the path of a system program or file. Without it, users skip and CI fails."""

    def find(name, package):
        if (
            found := name
            if Path(name).is_absolute() and Path(name).exists()
            else shutil.which(name)
        ):
            return found
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        return give_up(f"needs {name}; on Debian, install {package}")

    return find


@pytest.fixture(scope="session")
def owl_api(require):
    """Run a Java source file with the OWL API, on which Protégé is built, and return its output."""
    require("javac", "default-jdk-headless")
    libraries = Path(require("/usr/share/java/owlapi-api.jar", "libowlapi-java")).parent
    patterns = "owlapi-*[a-z] rdf4j-* caffeine hppcrt commons-rdf-api commons-io xz guava jsr305"
    patterns += " slf4j-api slf4j-nop atinject-jsr330-api"
    jars = [jar for name in patterns.split() for jar in sorted(libraries.glob(f"{name}.jar"))]

    def run(source, *arguments):
        class_path = os.pathsep.join(map(str, jars))
        command = ["java", "-Dfile.encoding=UTF-8", "-cp", class_path, source, *arguments]
        result = subprocess.run(command, capture_output=True, encoding="utf-8")
        assert result.returncode == 0, result.stderr[:2000]
        return result.stdout

    return run
