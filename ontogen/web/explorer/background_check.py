"""The check of one build. It runs a model, so it starts only when somebody asks for it."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor, wait

from ontogen.rdf.terms import digest
from ontogen.reports.check import Finding, Report, check_ontology
from ontogen.web.query_pool import QueryPool

_PATIENCE_SECONDS = 1


def finding_key(finding: Finding) -> str:
    return digest(finding.rule, finding.term, finding.iris, finding.message)


class BackgroundCheck:
    def __init__(self, pool: QueryPool) -> None:
        self._pool, self._lock = pool, threading.Lock()
        self._run: Future[Report] | None = None

    def report(self) -> Report | None:
        """Start the check. None says that it still runs; after a failure, it starts anew."""
        with self._lock:
            start = ThreadPoolExecutor(1).submit
            run = self._run = self._run or start(self._pool.run_unlimited, check_ontology)
        if not wait([run], _PATIENCE_SECONDS).done:
            return None
        if run.exception():
            self._run = None
        return run.result()

    def findings(self) -> list[Finding] | None:
        """Waived ones too, if the check has run."""
        if not (run := self._run) or not run.done() or run.exception():
            return None
        return [*run.result().findings, *run.result().waived]

    def finding(self, key: str) -> Finding | None:
        return next((found for found in self.findings() or () if finding_key(found) == key), None)
