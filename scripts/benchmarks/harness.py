"""Running our tools and the peers, and finding their inputs."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import graphs

ROOT = Path(__file__).resolve().parents[2]
CORES = len(os.sched_getaffinity(0))
PEER_PACKAGES = {
    "graph-tool": "graph-tool-base=2.98",
    "networkit": "networkit=11.2",
    "igraph": "python-igraph",
    "networkx": "networkx scipy",
}


class MissingData(Exception):
    pass


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_bytes: int
    output: str

    def json(self) -> Any:
        return json.loads(self.output)

    def json_lines(self) -> list[Any]:
        return list(map(json.loads, self.output.splitlines()))


def header(*names: str) -> None:
    row(*names)
    row(*["---"] * len(names))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def peer_python(peer: str) -> Path:
    """Each peer has its own environment, which is made on first use."""
    cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
    prefix = cache / "topoforge" / "peers" / peer
    if not (prefix / "bin" / "python").exists():
        if shutil.which("micromamba") is None:
            sys.exit("The peers are installed with micromamba, which is not on PATH.")
        create = ["micromamba", "create", "-q", "-y", "-c", "conda-forge", "-p", str(prefix)]
        subprocess.run([*create, *PEER_PACKAGES[peer].split()], check=True, stdout=sys.stderr)
    return prefix / "bin" / "python"


class Bench:
    def __init__(self, scratch: Path, data: Path | None) -> None:
        self.scratch = scratch
        self.folders = [ROOT / "data"] + ([data] if data else [])
        self.peer_fits: dict[str, Any] = {}

    def run(self, tool: str, *arguments: object, repeats: int = 1) -> Run:
        """The run of median time, as a whole process."""
        command = [str(ROOT / "build" / "bin" / tool), "-q", *map(str, arguments)]
        memory = self.scratch / "peak-memory"
        runs = []
        for _ in range(repeats):
            start = time.perf_counter()
            # A child's own peak would include the memory of this process before it.
            measured = ["time", "-f", "%M", "-o", str(memory), *command]
            done = subprocess.run(measured, check=True, stdout=subprocess.PIPE, text=True)
            runs.append(
                Run(time.perf_counter() - start, 1024 * int(memory.read_text()), done.stdout)
            )
        return sorted(runs, key=lambda run: run.seconds)[repeats // 2]

    def peer(
        self, peer: str, task: str, *arguments: object, threads: int = 1, limit: float | None = None
    ) -> Any:
        """What a task in peers/ returns, from a process of its own."""
        script = Path(__file__).parent / "peers" / f"run_{peer.replace('-', '_')}.py"
        command = [str(peer_python(peer)), "-W", "ignore", str(script), task, *map(str, arguments)]
        environment = os.environ | {"OMP_NUM_THREADS": str(threads)}
        done = subprocess.run(
            command, check=True, stdout=subprocess.PIPE, env=environment, timeout=limit
        )
        return json.loads(done.stdout.splitlines()[-1])

    def peer_at_best(self, peer: str, task: str, *arguments: object) -> Any:
        """The faster of all cores and one. The second is stopped once it has clearly lost."""
        start = time.perf_counter()
        results = [self.peer(peer, task, *arguments, threads=CORES)]
        limit = 1.1 * (time.perf_counter() - start)
        try:
            results.append(self.peer(peer, task, *arguments, limit=limit))
        except subprocess.TimeoutExpired:
            return results[0]
        return min(results, key=lambda result: float(result["seconds"]))

    def find(self, pattern: str) -> Path:
        for folder in self.folders:
            for path in sorted(folder.rglob(pattern)):
                return path
        raise MissingData(pattern)

    def real(self, name: str) -> Path:
        """A public graph as a plain simple edge list, which we and every peer read alike."""
        path = self.scratch / f"{name}.txt"
        if not path.exists():
            source = graphs.SOURCES[name]
            graphs.write_simple(self.find(source.pattern), source, path)
        return path

    def each_real(self, names: Iterable[str]) -> Iterator[tuple[str, Path]]:
        for name in names:
            try:
                yield name, self.real(name)
            except MissingData as missing:
                row(name, f"skipped: {missing} is not under --data")

    def synthetic(self, family: str, *sizes: int) -> Path:
        """A graph from peers/make_graph.py. A planted one has its blocks in a .truth beside it."""
        path = self.scratch / f"{family}-{'-'.join(map(str, sizes))}.txt"
        if not path.exists():
            script = Path(__file__).parent / "peers" / "make_graph.py"
            subprocess.run(
                [peer_python("networkit"), script, path, family, *map(str, sizes)], check=True
            )
        return path

    def model(self, graph: Path, *options: object) -> Path:
        """The graph's model, with its assignments in a .tsv beside it."""
        path = self.scratch / f"{graph.stem}-{abs(hash(options))}.json"
        if not path.exists():
            self.run(
                "sbm-fit", graph, *options, "-o", path, "--assignments", path.with_suffix(".tsv")
            )
        return path

    def graph_tool_fit(self, name: str, runs: int = 3) -> Any:
        """The least time and the median entropy of some runs of minimize_blockmodel_dl."""
        if name not in self.peer_fits:
            self.peer_fits[name] = self.peer(
                "graph-tool", "fit", self.real(name), runs, threads=CORES
            )
        return self.peer_fits[name]
