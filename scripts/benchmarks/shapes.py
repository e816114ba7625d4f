"""The main jobs on large graphs, to find work that grows faster than it needs to."""

import math
import random
from collections.abc import Iterator
from pathlib import Path

from .harness import Bench, header, row

SHAPES = ["grid", "star", "path", "dense", "pieces", "hubs"]
# Words in capitals stand for files. A job comes after those that it needs.
JOBS = [
    "graph-metrics GRAPH",
    "sbm-fit GRAPH -o MODEL",
    "sbm-generate MODEL",
    "sbm-generate --method exact MODEL",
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


def time_job(bench: Bench, job: str, graph: Path) -> str:
    words = {"GRAPH": graph, "MODEL": graph.with_suffix(".json")}
    tool, *options = job.split() + ([] if " -o " in job else ["-o", "/dev/null"])
    arguments = [words.get(word, word) for word in options]
    return f"{bench.run(tool, *arguments, '--seed', 1).seconds:.2f}"


def time_jobs(bench: Bench, graphs: dict[str, Path]) -> None:
    header("job", *graphs)
    for job in JOBS:
        words = [word for word in job.split() if word not in ("GRAPH", "MODEL", "-o")]
        row(f"`{' '.join(words)}`", *(time_job(bench, job, graph) for graph in graphs.values()))


def internet(bench: Bench) -> None:
    """Seconds for CAIDA's AS graph of 2012, grown to so many edges by --method exact"""
    original = bench.real("caida-2012")
    own = bench.run("graph-metrics", "--metrics", "size", original).json()["edges"]
    graphs = {}
    for edges in (300_000, 1_000_000, 3_000_000, 10_000_000):
        path = graphs[f"{edges:,}"] = bench.scratch / f"internet-{edges}.txt"
        size = ["--method", "exact", "--nodes", f"{edges / own}x", "--seed", 1]
        bench.run("sbm-generate", bench.model(original), *size, "-o", path)
    time_jobs(bench, graphs)


def extremes(bench: Bench) -> None:
    """Seconds for 3M edges in extreme shapes"""
    time_jobs(bench, {shape: shaped_graph(bench, shape, 3_000_000) for shape in SHAPES})


def classic(bench: Bench) -> None:
    """Seconds for graph-classic to draw and write about so many edges"""
    sizes = [200, 300_000, 10_000_000]
    header("family", *(f"{edges:,}" for edges in sizes))
    columns = [
        {
            "er": f"--nodes {edges // 5} --edges {edges}",
            "pa": f"--nodes {edges // 4} --degree 4",
            "small-world": f"--nodes {edges // 5} --degree 5 --rewire 0.4",
            "grid": f"--side {math.isqrt(edges // 2) + 1}",
            "hierarchical": f"--levels {round(math.log(edges / 4, 5))}",
            "planted": f"--nodes {edges // 2} --edges {edges} --blocks 4 --mixing 0.2",
        }
        for edges in sizes
    ]
    for family in columns[0]:
        jobs = [f"graph-classic {family} {options[family]}" for options in columns]
        row(family, *(time_job(bench, job, bench.scratch) for job in jobs))
