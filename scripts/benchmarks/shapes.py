"""Every job on graphs of extreme shapes, to find work that grows faster than it needs to."""

import math
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path

from .harness import Bench, header, row

SHAPES = ["grid", "star", "path", "dense", "pieces", "hubs"]
# Those that come from one computation stand together.
METRICS = [
    "size,mean_degree",
    "max_degree,reciprocity",
    "assortativity,knn,neighbour_degree",
    "clustering,transitivity,triangles",
    "coreness,max_coreness",
    "eigenvalue",
    "mean_path_length,closeness,diameter",
]
READ_BACK = ["csv", "graphml", "gml", "inet", "edgelist.gz", "edgelist.bz2", "edgelist.xz"]
# Words in capitals stand for files and for twice the nodes. A job comes after those that it needs.
JOBS = [
    *(f"graph-metrics --metrics {metrics} GRAPH" for metrics in METRICS),
    "graph-metrics --metrics diameter --distances anf GRAPH",
    "graph-metrics --directed GRAPH",
    "graph-metrics GRAPH --reference GRAPH --report PAGE",
    *(f"graph-convert --to {to} GRAPH" for to in ("edgelist", "dot", "orbis")),
    "sbm-fit GRAPH -o MODEL",
    "sbm-fit -k 4 --model sbm GRAPH",
    *(f"sbm-generate --method {method} MODEL" for method in ("sbm", "dcbm", "exact", "2k")),
    "sbm-generate --method exact --nodes 2N MODEL",
    "sbm-generate --method faithful MODEL",
    "shatter --runs 2 GRAPH",
]
# These are quadratic, or nearly so on long graphs, and are left out at the largest size.
QUADRATIC_JOBS = [
    "graph-metrics --metrics diameter --distances exact GRAPH",
    "sbm-fit -k 4 --search kl --restarts 1 GRAPH",
    "shatter --runs 2 --distances anf GRAPH",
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


def time_job(bench: Bench, job: str, graph: Path, limit: float) -> str:
    words: dict[str, object] = {
        "GRAPH": graph,
        "MODEL": graph.with_suffix(".json"),
        "COPY": bench.scratch / "copy",
        "PAGE": "/dev/null",
    }
    if "2N" in job:
        words["2N"] = 2 * bench.run("graph-metrics", "--metrics", "size", graph).json()["nodes"]
    tool, *options = job.split() + ([] if " -o " in job else ["-o", "/dev/null"])
    arguments = [words.get(word, word) for word in options]
    try:
        return f"{bench.run(tool, *arguments, '--seed', 1, limit=limit).seconds:.2f}"
    except subprocess.CalledProcessError as failure:
        return {2: "refused", 124: f"over {limit}"}.get(failure.returncode, "failed")


def time_jobs(bench: Bench, edges: int, jobs: list[str], limit: float) -> None:
    graphs = [shaped_graph(bench, shape, edges) for shape in SHAPES]
    for graph in graphs:
        graph.with_suffix(".json").unlink(missing_ok=True)
    header("job", *SHAPES)
    for job in jobs:
        words = [word for word in job.split() if word not in ("GRAPH", "MODEL", "PAGE", "-o")]
        row(f"`{' '.join(words)}`", *(time_job(bench, job, graph, limit) for graph in graphs))
    for to in READ_BACK:
        steps = [f"graph-convert --to {to} GRAPH -o COPY", "graph-metrics --metrics size COPY"]
        row(
            f"`{to}`, written / read",
            *(" / ".join(time_job(bench, job, graph, limit) for job in steps) for graph in graphs),
        )


def tiny(bench: Bench) -> None:
    """Seconds for 200 edges"""
    time_jobs(bench, 200, JOBS + QUADRATIC_JOBS, 10)


def medium(bench: Bench) -> None:
    """Seconds for 300,000 edges"""
    time_jobs(bench, 300_000, JOBS + QUADRATIC_JOBS, 15)


def large(bench: Bench) -> None:
    """Seconds for 10M edges"""
    time_jobs(bench, 10_000_000, JOBS, 900)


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
        row(family, *(time_job(bench, job, bench.scratch, 100) for job in jobs))
