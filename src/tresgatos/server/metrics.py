"""``/metrics``, for Prometheus. It holds counts only, and is served only when asked for."""

from __future__ import annotations

from collections.abc import Iterator

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector, CollectorRegistry

from tresgatos.server.api import TheHall
from tresgatos.server.hall import Hall

router = APIRouter(include_in_schema=False)


class _Counts(Collector):
    def __init__(self, hall: Hall) -> None:
        self.hall = hall

    def collect(self) -> Iterator[Metric]:
        hall, ledger = self.hall, self.hall.ledger
        gauge, counter = GaugeMetricFamily, CounterMetricFamily
        yield gauge("tresgatos_tables_in_play", "Tables with a socket open", hall.tables_in_play())
        yield gauge("tresgatos_tables_in_memory", "Tables loaded", len(hall.rooms))
        yield gauge("tresgatos_sockets", "Open sockets", hall.limits.sockets)
        yield gauge("tresgatos_bots_waiting", "Bots thinking or in line", hall.workers.waiting)
        yield gauge("tresgatos_saving", "1 if the last commit reached the disk", int(ledger.saving))
        yield counter("tresgatos_commits", "Commits to disk", ledger.commits)
        yield counter("tresgatos_changes", "Changes to tables that were saved", ledger.saved)
        yield counter("tresgatos_changes_failed", "Changes that couldn't be saved", ledger.failed)


@router.get("/metrics")
async def metrics(hall: TheHall) -> Response:
    registry = CollectorRegistry()
    registry.register(_Counts(hall))
    ProcessCollector(registry=registry)
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)
