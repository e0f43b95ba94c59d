"""Bringing an outside store's copy in step with ours, by sending only the graphs that changed."""

import uuid
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from redolent.errors import RemoteError
from redolent.progress import Progress
from redolent.publishing import partition
from redolent.publishing.ledger import Ledger, open_ledger
from redolent.publishing.receipt import Receipt, receipt_graph
from redolent.publishing.target import Target
from redolent.settings import Settings
from redolent.store.catalogue import open_catalogue
from redolent.store.generations import Snapshot


@dataclass
class PublishReport:
    url: str
    graphs: int = 0
    """Sent, in whole or in part."""
    triples: int = 0
    removed: int = 0


def publish(
    store: Path, url: str, settings: Settings, replace: bool, progress: Progress
) -> PublishReport:
    with (
        Target(url, settings) as target,
        Snapshot(store) as snapshot,
        open_ledger(store, target.url) as ledger,
    ):
        copy = _Copy(snapshot, target, ledger, progress)
        copy.plan(replace)
        return copy.send()


class _Copy:
    def __init__(self, held: Snapshot, target: Target, ledger: Ledger, progress: Progress) -> None:
        self._held, self._target, self._ledger, self._progress = held, target, ledger, progress
        self._manifest, self._base = held.manifest, held.manifest.base
        self._shared = partition.shared_graph(self._base)
        self._ours = {graph.value for graph in held.graph.named_graphs()}
        self._ours -= {self._shared, receipt_graph(self._base)}

    def plan(self, replace: bool) -> None:
        """Enter in the ledger all that is owed."""
        ledger, manifest = self._ledger, self._manifest
        receipt = Receipt.read(self._target, self._base)
        former_base = ledger.fact("base")
        there = set(receipt.graphs if receipt else ())
        if former_base and former_base != self._base:
            former = Receipt.read(self._target, former_base)
            if former and former.store == manifest.id:
                there |= {*former.graphs, receipt_graph(former_base)}
        if not replace:
            self._refuse_what_is_not_ours(receipt, there)
        is_in_step = (
            receipt
            and receipt.stamp in (ledger.fact("stamp"), ledger.fact("next_stamp"))
            and (former_base, ledger.fact("store")) == (self._base, manifest.id)
            and ledger.fact("generation") <= manifest.generation
        )
        if receipt and is_in_step and not replace:
            ledger.note(stamp=receipt.stamp)
            changed = self._changed_since(ledger.fact("generation"))
        else:
            for name in ledger.graphs().keys() - there:
                ledger.forget_graph(name)
            ledger.forget_shared(ledger.shared())
            ledger.note(stamp=None, next_stamp=None)
            changed = self._ours | there | {self._shared}
        ledger.mark_graphs(changed, owed=True)
        if changed:
            self._share(changed & self._ours)
        ledger.note(store=manifest.id, generation=manifest.generation)
        ledger.save()

    def _refuse_what_is_not_ours(self, receipt: Receipt | None, there: set[str]) -> None:
        url = self._target.url
        if receipt and receipt.store != self._manifest.id:
            raise RemoteError(
                f"{url} has the copy of another store with the base {self._base}, or of this one "
                "before it was restored; --replace overwrites that copy"
            )
        for name in sorted(self._ours - there):
            if not name.startswith(self._base) and self._target.read(name):
                raise RemoteError(f"{url} has a graph <{name}> of its own; --replace overwrites it")

    def _changed_since(self, generation: int) -> set[str]:
        with open_catalogue(self._held.path, self._manifest.generation) as records:
            paths = {path for path, *_ in records.changes_since(generation)}
        known = self._ledger.graphs().keys() - {self._shared}
        changed = {name for name in self._ours if name.removeprefix(self._base) in paths}
        return changed | (known ^ self._ours)

    def _share(self, changed: set[str]) -> None:
        ledger, store = self._ledger, self._held.graph
        shared = ledger.shared()
        if gone := partition.vanished(store, shared):
            ledger.forget_shared(gone)
            ledger.mark_graphs([self._shared], owed=True)  # The protocol cannot delete a triple.
        found: set[bytes] = set()
        for done, name in enumerate(changed, 1):
            found |= partition.to_share(store, name, self._base)
            self._progress("Comparing", done, len(changed))
        ledger.mark_shared(new := found - shared.keys(), owed=True)
        if changed != self._ours:
            ledger.mark_graphs(partition.former_homes(store, new, self._base), owed=True)

    def send(self) -> PublishReport:
        ledger, target, report = self._ledger, self._target, PublishReport(self._target.url)
        graphs, shared = ledger.graphs(), ledger.shared()
        owed = sorted(name for name, is_owed in graphs.items() if is_owed)
        added = [line for line, is_owed in shared.items() if is_owed]
        if not owed and not added:
            return report
        self._sign(graphs)
        for name in owed:
            if name not in self._ours and name != self._shared:
                target.delete(name)
                ledger.forget_graph(name)
                report.removed += 1
        if (afresh := self._shared in owed) or added:
            report.triples += target.write(self._shared, shared if afresh else added, afresh)
            report.graphs += 1
            ledger.mark_shared(added, owed=False)
            ledger.mark_graphs([self._shared], owed=False)
        owed = [name for name in owed if name in self._ours]
        for done, name in enumerate(owed, 1):
            ledger.save()
            lines = partition.lines_of(self._held.graph, name)
            report.triples += target.write(name, (n for n in lines if n not in shared), True)
            report.graphs += 1
            ledger.mark_graphs([name], owed=False)
            self._progress("Publishing", done, len(owed))
        self._sign(ledger.graphs())
        return report

    def _sign(self, graphs: Iterable[str]) -> None:
        """Either stamp is ours until the store is known to have the new one."""
        receipt = Receipt(self._manifest.id, uuid.uuid4().hex, frozenset(graphs))
        self._ledger.note(next_stamp=receipt.stamp)
        self._ledger.save()
        receipt.write(self._target, self._base)
        self._ledger.note(stamp=receipt.stamp, base=self._base)
        self._ledger.save()
