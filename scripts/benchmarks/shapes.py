"""The main jobs on graphs of extreme shapes, to find work that grows faster than it needs to."""

import math
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path

from .harness import Bench, header, row

SHAPES = ["grid", "star", "path", "dense", "pieces", "hubs"]
METRICS = ["size", "assortativity", "clustering", "coreness", "eigenvalue", "mean_path_length"]
# GRAPH and MODEL stand for the inputs. A job that needs the model comes after the fit.
JOBS = [
    *(f"graph-metrics --metrics {metric} GRAPH" for metric in METRICS),
    "graph-metrics --metrics diameter --distances anf GRAPH",
    "graph-metrics GRAPH --reference GRAPH --report PAGE",
    "graph-convert --to graphml GRAPH",
    "sbm-fit GRAPH -o MODEL",
    "sbm-fit -k 4 GRAPH",
    *(f"sbm-generate --method {method} MODEL" for method in ("sbm", "dcbm", "exact", "2k")),
    "sbm-generate --method faithful MODEL",
    "shatter --runs 2 GRAPH",
]


def edges_of(shape: str, edges: int) -> Iterator[tuple[int, int]]:
    if shape == "star":
        yield from ((0, leaf + 1) for leaf in range(edges))
    elif shape == "path":
        yield from ((node, node + 1) for node in range(edges))
    else:
        # Components of 40 nodes: a path, and random chords up to 100 edges.
        draws = random.Random(1)
        chords = [(a, b) for b in range(40) for a in range(b - 1)]
        for first in range(0, 40 * (edges // 100), 40):
            yield from ((first + node, first + node + 1) for node in range(39))
            yield from ((first + a, first + b) for a, b in draws.sample(chords, 61))


def shaped_graph(bench: Bench, shape: str, edges: int) -> Path:
    path = bench.scratch / f"{shape}.txt"
    families = {
        "grid": f"grid --side {math.isqrt(edges // 2) + 1}",
        "dense": f"er --nodes {2 * math.isqrt(edges)} --edges {edges}",
        "hubs": f"pa --nodes {edges // 4 + 3} --degree 4",
    }
    if shape in families:
        bench.run("graph-classic", *families[shape].split(), "--seed", 1, "-o", path)
    else:
        with path.open("w") as file:
            file.writelines(f"{a} {b}\n" for a, b in edges_of(shape, edges))
    return path


def time_jobs(bench: Bench, edges: int, limit: float) -> None:
    graphs = [shaped_graph(bench, shape, edges) for shape in SHAPES]
    for graph in graphs:
        graph.with_suffix(".json").unlink(missing_ok=True)
    header("job", *SHAPES)
    for job in JOBS:
        cells = []
        for graph in graphs:
            files = {"GRAPH": graph, "MODEL": graph.with_suffix(".json"), "PAGE": "/dev/null"}
            tool, *options = job.split() + ([] if " -o " in job else ["-o", "/dev/null"])
            arguments = [files.get(word, word) for word in options]
            try:
                cells.append(f"{bench.run(tool, *arguments, '--seed', 1, limit=limit).seconds:.2f}")
            except subprocess.CalledProcessError as failure:
                cells.append(f"over {limit}" if failure.returncode == 124 else "failed")
        words = [word for word in job.split() if word not in ("GRAPH", "MODEL", "PAGE", "-o")]
        row(f"`{' '.join(words)}`", *cells)


def tiny(bench: Bench) -> None:
    """Seconds for 200 edges"""
    time_jobs(bench, 200, 10)


def medium(bench: Bench) -> None:
    """Seconds for 300,000 edges"""
    time_jobs(bench, 300_000, 15)


def large(bench: Bench) -> None:
    """Seconds for 10M edges"""
    time_jobs(bench, 10_000_000, 100)
