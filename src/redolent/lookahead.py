"""Working on later records while the caller has an earlier one."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from redolent.graph.record import Record

_CHARACTERS_AHEAD = 1_000_000
_DOCUMENTS_AHEAD = 2_000

Batch = list[Record]


def ahead(
    start: Callable[[Batch], Callable[[], Batch]],
    batches: Iterable[Batch],
    lanes: Callable[[], int],
) -> Iterator[Batch]:
    """The results, in order. `lanes` batches stay under way, or as many as take little memory."""
    waiting: deque[tuple[Callable[[], Batch], int]] = deque()
    load = 0
    for batch in batches:
        least = _CHARACTERS_AHEAD // _DOCUMENTS_AHEAD
        size = sum(max(len(record.document.text), least) for record in batch)
        waiting.append((start(batch), size))
        load += size
        while load > _CHARACTERS_AHEAD and len(waiting) > lanes():
            result, size = waiting.popleft()
            load -= size
            yield result()
    while waiting:
        yield waiting.popleft()[0]()
