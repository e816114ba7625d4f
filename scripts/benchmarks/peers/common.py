"""What the peers' scripts share. Each runs in its peer's own environment."""

import json
import re
import sys
import time
from collections.abc import Callable
from typing import Any

Result = dict[str, Any]


def timed(action: Callable[[], Any]) -> tuple[Any, Result]:
    """Only the operation itself counts: no start-up, imports or loading unless it includes them."""
    start = time.perf_counter()
    value = action()
    return value, {"seconds": time.perf_counter() - start}


def best_of_two(action: Callable[[], Any]) -> Result:
    """Leaves out what only a first call costs."""
    return {"seconds": min(timed(action)[1]["seconds"] for _ in range(2))}


def read_header(path: str) -> tuple[bool, int]:
    """Whether the graph is directed, and its nodes, or 0 if it does not say."""
    with open(path, encoding="latin-1") as file:
        match = re.match(r"# topoforge: (\w+) nodes=(\d+)", file.readline())
    return (match[1] == "directed", int(match[2])) if match else (False, 0)


def run_task(*tasks: Callable[..., Result]) -> None:
    task = {task.__name__: task for task in tasks}[sys.argv[1]]
    print(json.dumps(task(*sys.argv[2:])))
