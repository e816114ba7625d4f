"""How well samples of maps keep their latencies, and whether they are new graphs."""

import json
import math
import random
from collections.abc import Callable
from itertools import combinations
from pathlib import Path
from statistics import median
from typing import Any

from .fidelity import compare
from .harness import Bench, header, row

FIGURES = ["total_link_latency", "mean_path_latency", "p95_path_latency", "stretch"]
Point = tuple[float, float, float]
Pairs = list[tuple[int, int]]


def draw(bench: Bench, graph: Path, samples: int, *reading: str) -> list[Path]:
    """Faithful samples, as node-link JSON."""
    folder = bench.scratch / f"{graph.name}-{samples}-{len(reading)}"
    ensemble = ["--seed", 1, "-n", samples, "--to", "json", "--out-dir", folder]
    bench.run("sbm-generate", bench.model(graph, *reading), *ensemble)
    return sorted(folder.glob("sample-*"))


def point_of(node: Any) -> Point:
    north, east = math.radians(node["latitude"]), math.radians(node["longitude"])
    return math.cos(north) * math.cos(east), math.cos(north) * math.sin(east), math.sin(north)


def gabriel(points: list[Point], _links: int) -> Pairs:
    """The pairs with no other point in the ball that they span."""
    squares = [[math.dist(one, other) ** 2 for other in points] for one in points]
    nearest = [sorted(range(len(points)), key=own.__getitem__) for own in squares]
    return [
        (a, b)
        for a, b in combinations(range(len(points)), 2)
        if all(squares[a][c] + squares[b][c] >= squares[a][b] for c in nearest[a])
    ]


def waxman(points: list[Point], links: int) -> Pairs:
    """Grown as BRITE grows it: each node links to earlier ones, with a beta of 0.2."""
    scale = 0.2 * max(math.dist(a, b) for a, b in combinations(points, 2))
    rng = random.Random(1)
    pairs: set[tuple[int, int]] = set()
    for link in range(links):
        node = link + 1 if link + 1 < len(points) else rng.randrange(1, len(points))
        weights = [math.exp(-math.dist(points[node], other) / scale) for other in points[:node]]
        pairs.add((rng.choices(range(node), weights)[0], node))
    return sorted(pairs)


def rewritten(sample: Path, name: str, change: Callable[[Any], None]) -> Path:
    graph = json.loads(sample.read_text())
    change(graph)
    path = sample.parent.with_name(f"{sample.parent.name}-{name}.json")
    path.write_text(json.dumps(graph))
    return path


def relinked(sample: Path, method: Callable[[list[Point], int], Pairs]) -> Path:
    """A sample's places with other links."""

    def change(graph: Any) -> None:
        nodes = graph["nodes"]
        pairs = method([point_of(node) for node in nodes], len(graph["links"]))
        graph["links"] = [{"source": nodes[a]["id"], "target": nodes[b]["id"]} for a, b in pairs]

    return rewritten(sample, method.__name__, change)


def shuffled(sample: Path) -> Path:
    """A sample with its latencies dealt out at random."""

    def change(graph: Any) -> None:
        values = [edge["latency_ms"] for edge in graph["links"]]
        random.Random(1).shuffle(values)
        for edge, value in zip(graph["links"], values, strict=True):
            edge["latency_ms"] = value

    return rewritten(sample, "shuffled", change)


def zoo(bench: Bench) -> list[Path]:
    return sorted(bench.find("Kdl.gml").parent.glob("*.gml"))


def zoo_latencies(bench: Bench) -> None:
    """Median / worst error in per cent of one sample of each Zoo map with places"""
    results = []
    for path in zoo(bench):
        text = path.read_text(errors="replace")
        nodes = text.count("node [")
        if nodes < 30 or text.count("Latitude") < 0.8 * nodes:
            continue
        sample = draw(bench, path, 1)[0]
        others = [relinked(sample, gabriel), relinked(sample, waxman), shuffled(sample)]
        results.append([result["latency"] for result in compare(bench, path, sample, *others)])
    header(f"{len(results)} maps", *(f"`{figure}`" for figure in FIGURES))
    for index, name in enumerate(["faithful", "Gabriel", "Waxman", "shuffled latencies"]):
        errors = [[100 * each[index][key]["error"] for each in results] for key in FIGURES]
        row(name, *(f"{median(own):.1f} / {max(own):.1f}" for own in errors))


def rocketfuel_latencies(bench: Bench) -> None:
    """Error in per cent of five samples of Rocketfuel's maps / with latencies shuffled"""
    header("AS", *(f"`{figure}`" for figure in FIGURES[:3]))
    reading = ("--attribute", "latency_ms=3")
    for number in (1221, 1239, 3257, 6461):
        path = bench.find(f"*{number}.latencies.intra")
        samples = draw(bench, path, 5, *reading)
        inputs = [samples[0].parent, shuffled(samples[0])]
        results = bench.run("graph-metrics", *reading, "--reference", path, *inputs).json_lines()
        errors = [[100 * each["latency"][key]["error"] for each in results] for key in FIGURES[:3]]
        row(number, *(f"{ours:.1f} / {theirs:.1f}" for ours, theirs in errors))


def new_graphs(bench: Bench) -> None:
    """Ten samples of each bare Zoo map of 20 nodes or more, told apart by their models' shapes"""

    def shape_of(graph: Path) -> str:
        return str(bench.run("sbm-fit", "-k", 1, "--no-attributes", graph).json()["shape"])

    counts = []
    for path in zoo(bench):
        if path.read_bytes().count(b"node [") >= 20:
            shapes = [shape_of(sample) for sample in draw(bench, path, 10, "--no-attributes")]
            counts.append((shapes.count(shape_of(path)), len(shapes) - len(set(shapes))))
    free = [(copies, repeats) for copies, repeats in counts if copies < 10]
    header("maps", "whose samples are all copies", "copies among the others", "repeats")
    repeats = sum(repeats for _, repeats in free) / (10 * len(free))
    row(len(counts), len(counts) - len(free), sum(copies for copies, _ in free), f"{repeats:.1%}")
