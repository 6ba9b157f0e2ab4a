"""The concept-trace query over HTTP beside pyoxigraph itself, and 16 clients at once.

python benchmarks/endpoint.py SHARED WORK
"""

import http.client
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pyoxigraph as ox
from harness import Bench, seconds, serving

from ontogen.rdf.vocabulary import PREFIXES

SIZE, RUNS, CLIENTS, LOAD_SECONDS = 10_000, 200, 16, 30
TRACE = """SELECT ?id ?text {{
  ?requirement req:concerns <https://w3id.org/ontogen/data/concept/{}> ;
    dcterms:identifier ?id ; req:text ?text }}"""


def ask(connection: http.client.HTTPConnection, query: str) -> int:
    connection.request("GET", f"/sparql?{urlencode({'query': query})}")
    response = connection.getresponse()
    response.read()
    return response.status


def compare(store: ox.Store, host: str, concept: str) -> None:
    query, connection = TRACE.format(concept), http.client.HTTPConnection(host)

    def directly() -> list[tuple[str, ...]]:
        return [tuple(t.value for t in row) for row in store.query(query, prefixes=PREFIXES)]

    direct = seconds(directly, RUNS) * 1000
    served = seconds(lambda: ask(connection, query), RUNS) * 1000
    print(
        f"{concept:10} {len(directly()):5} rows  direct {direct:5.1f} ms  HTTP {served:5.1f} ms  "
        f"target {2 * direct + 5:5.1f} ms"
    )


def load(host: str) -> Counter[int]:
    connection, end = http.client.HTTPConnection(host), time.monotonic() + LOAD_SECONDS
    statuses: Counter[int] = Counter()
    while time.monotonic() < end:
        statuses[ask(connection, TRACE.format("sensor"))] += 1
    return statuses


def main() -> None:
    file, _ = Bench(*map(Path, sys.argv[1:3])).built(SIZE)
    store = ox.Store()
    store.load(path=file)
    with serving(file) as address:
        host = urlsplit(address).netloc
        for concept in ("thermostat", "sensor", "system"):
            compare(store, host, concept)
        with ThreadPoolExecutor(CLIENTS) as clients:
            statuses = sum(clients.map(load, [host] * CLIENTS), Counter())
    print(f"{CLIENTS} clients for {LOAD_SECONDS} s, by status: {dict(statuses)}")


if __name__ == "__main__":
    main()
