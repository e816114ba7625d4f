"""Samples at other sizes, against graphs that really have those sizes."""

import itertools
import math
import os
import random
from pathlib import Path
from statistics import mean

from .graphs import EVERY_GRAPH
from .harness import Bench, header, row

Figures = dict[str, float]


def measure(bench: Bench, graph: Path, names: str) -> Figures:
    result = bench.run("graph-metrics", "--metrics", names, graph).json()
    figures: Figures = result["largest_component"] | {"all_nodes": result["nodes"]}
    return figures


def resized(bench: Bench, graph: Path, nodes: object, names: str, seeds: int = 1) -> Figures:
    """The means over some samples."""
    folder = bench.scratch / f"{graph.stem}-at-{nodes}"
    request = ["--nodes", nodes, "--seed", 1, "-n", seeds, "--to", "graphml", "--out-dir", folder]
    bench.run("sbm-generate", bench.model(graph), *request)
    found = [measure(bench, sample, names) for sample in folder.glob("*.graphml")]
    return {
        name: mean(math.nan if one[name] is None else one[name] for one in found)
        for name in found[0]
    }


def miss(found: float, wanted: float) -> str:
    return f"{found / wanted - 1:+.1%}" if wanted else f"{found:+g}"


def family_graph(bench: Bench, family: str, nodes: int) -> Path:
    path = bench.scratch / f"{family}-{nodes}.txt"
    draw = random.Random(1)
    if family == "geometric":
        points = [(draw.random(), draw.random()) for _ in range(nodes)]
        reach = math.sqrt(10 / math.pi / nodes)
        pairs = itertools.combinations(range(nodes), 2)
        near = (f"{a} {b}\n" for a, b in pairs if math.dist(points[a], points[b]) < reach)
        path.write_text("".join(near))
    elif family == "tree":
        path.write_text("".join(f"{draw.randrange(node)} {node}\n" for node in range(1, nodes)))
    else:
        size = {
            "grid": ["--side", round(math.sqrt(nodes))],
            "pa": ["--nodes", nodes, "--degree", 3],
            "er": ["--nodes", nodes, "--edges", 3 * nodes],
        }[family]
        bench.run("graph-classic", family, *size, "--seed", 1, "-o", path)
    return path


def known_families(bench: Bench) -> None:
    """Mean hops against the family's own at that size"""
    names = "mean_path_length"
    steps = [(400, 1600), (400, 4000), (1600, 400), (4000, 400)]
    header("family", *(f"{start} to {end}" for start, end in steps))
    for family in ("grid", "geometric", "pa", "er", "tree"):
        graphs = {nodes: family_graph(bench, family, nodes) for nodes in (400, 1600, 4000)}
        cells = []
        for start, end in steps:
            real = measure(bench, graphs[end], names)
            found = resized(bench, graphs[start], real["all_nodes"], names)
            cells.append(miss(found[names], real[names]))
        row(family, *cells)


def as_snapshots(bench: Bench) -> None:
    """One AS graph at the size of another"""
    names = "mean_path_length,max_degree,diameter"
    snapshots = ("as20graph", "oregon1", "as-22july06", "caida-2012")
    graphs = {name: bench.find(EVERY_GRAPH[name][0]) for name in snapshots}
    reals = {name: measure(bench, graph, names) for name, graph in graphs.items()}
    header("from", "to", "mean hops", "largest degree", "diameter")
    for start, end in itertools.permutations(snapshots, 2):
        real = reals[end]
        found = resized(bench, graphs[start], real["all_nodes"], names)
        misses = [miss(found[name], real[name]) for name in ("mean_path_length", "max_degree")]
        row(start, end, *misses, f"{found['diameter'] - real['diameter']:+g}")


def grown_backbones(bench: Bench) -> None:
    """Backbones grown, against the original"""
    names = "mean_path_length,bridges,detour,stretch"
    header("graph", "size", "mean hops", "share of bridges", "detour", "stretch")
    for name, factor in itertools.product(("Kdl", "Cogentco"), (2, 5)):
        graph = bench.find(f"{name}.gml")
        real = measure(bench, graph, names)
        found = resized(bench, graph, f"{factor}x", names, seeds=3)
        found["bridges"] /= factor
        row(name, f"{factor}x", *(miss(found[each], real[each]) for each in names.split(",")))


def next_size(bench: Bench) -> None:
    """One node fewer and more, against samples at the original's size"""
    names = (
        "mean_path_length,clustering,assortativity,coreness,max_degree,bridges,cut_nodes,detour,"
        "eccentricity,links_to_halve,hubs_to_halve,top_link_load,squares"
    )
    header("graph", "nodes", *names.split(","))
    for pattern in ("Cogentco.gml", "Kdl.gml", "as20graph.txt"):
        graph = bench.find(pattern)
        nodes = int(measure(bench, graph, "nodes")["all_nodes"])
        own = resized(bench, graph, nodes, names, seeds=6)
        for step in (-1, 1):
            found = resized(bench, graph, nodes + step, names, seeds=6)
            row(graph.stem, f"{step:+}", *(miss(found[n], own[n]) for n in names.split(",")))


def large_sizes(bench: Bench) -> None:
    """Seconds / bytes of memory an edge for one default sample with --nodes"""
    sizes = (100_000, 1_000_000, 10_000_000)
    header("from", *(f"{edges:,} edges" for edges in sizes))
    for name in ("caida-2012", "power"):
        graph = bench.real(name)
        own = measure(bench, graph, "size")["edges"]
        runs = (
            bench.run(
                "sbm-generate",
                bench.model(graph),
                "--nodes",
                f"{edges / own}x",
                "--seed",
                1,
                "-o",
                os.devnull,
            )
            for edges in sizes
        )
        row(
            name,
            *(
                f"{run.seconds:.1f} / {run.peak_bytes / edges:.0f}"
                for run, edges in zip(runs, sizes, strict=True)
            ),
        )
