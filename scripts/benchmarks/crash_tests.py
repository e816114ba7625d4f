"""shatter on the ShatterPlots paper's graphs, as a test, and beside NetworKit."""

import random
from pathlib import Path
from typing import Any

from .harness import Bench, header, row

FAMILIES = [
    "er --nodes 1000 --edges 5000",
    "er --nodes 2000 --edges 14000",
    "er --nodes 10000 --edges 50000",
    "er --nodes 100000 --edges 400000",
    "pa --nodes 3000 --degree 3",
    "pa --nodes 4000 --degree 5",
    "small-world --nodes 5000 --degree 5 --rewire 0.4",
    "small-world --nodes 8000 --degree 6 --rewire 0.9",
    "small-world --nodes 8000 --degree 3 --rewire 0.5",
    "hierarchical --levels 3",
    "hierarchical --levels 4",
    "hierarchical --levels 7",
    "grid --side 30",
    "grid --side 50",
    "grid --side 1000",
]


def classic(bench: Bench, family: str) -> Path:
    path = bench.scratch / "classic.txt"
    bench.run("graph-classic", *family.split(), "--seed", 1, "-o", path)
    return path


def spread(result: Any, measure: str) -> str:
    point = result["shattering_point"][measure]
    return f"{float(format(point['mean'], '.3g')):g} ± {float(format(point['sd'], '.2g')):g}"


def p_value(bench: Bench, graph: Path, reference: Path, seed: int = 1) -> float:
    result = bench.run("shatter", graph, "--reference", reference, "--seed", seed).json()
    return float(result["comparison"]["p_value"])


def families(bench: Bench) -> None:
    """The paper's synthetic families: mean ± sd over ten runs"""
    header("graph-classic", "Es/Et", "Ns/Nt", "diameter", "time")
    for family in FAMILIES:
        ours = bench.run("shatter", classic(bench, family))
        cells = [
            spread(ours.json(), key) for key in ("edge_ratio", "node_ratio", "effective_diameter")
        ]
        row(f"`{family}`", *cells, f"{ours.seconds:.2f} s")


def agreement(bench: Bench) -> None:
    """Es/Et by each start and distance method"""
    variants = ["", "--start proportional", "--distances exact", "--distances anf"]
    header("graph", "default", *[f"`{variant}`" for variant in variants[1:]])
    for name, graph in bench.each_real(["power", "as20graph", "as-22july06"]):
        row(
            name,
            *[
                spread(bench.run("shatter", graph, *variant.split()).json(), "edge_ratio")
                for variant in variants
            ],
        )


def calibration(bench: Bench) -> None:
    """The permutation test where the answer is known"""
    power, internet = bench.real("power"), bench.real("as-22july06")
    other = bench.scratch / "other.txt"
    names = list(range(4941))
    random.Random(1).shuffle(names)
    pairs = [line.split() for line in power.read_text().splitlines()[1:]]
    other.write_text("".join(sorted(f"{names[int(a)]} {names[int(b)]}\n" for a, b in pairs)))
    header("test", "result")
    rejections = sum(p_value(bench, other, power, seed) < 0.05 for seed in range(100))
    row("power against a relabelled copy", f"p < 0.05 for {rejections} of 100 seeds")
    bench.run("sbm-generate", "--method", "2k", "--seed", 1, bench.model(power), "-o", other)
    row("power against its 2k sample", f"p = {p_value(bench, other, power):.4f}")
    bench.run("graph-convert", "--min-degree", 3, internet, "-o", other)
    row("as-22july06 against its mask at degree 3", f"p = {p_value(bench, other, internet):.4f}")


def passing(bench: Bench) -> None:
    """Of ten samples, those that the test does not reject at p < 0.05"""
    methods = ["faithful", "2k", "dcbm"]
    header("graph", *methods)
    for name, graph in bench.each_real(["hot", "as20graph", "tech-routers-rf", "power"]):
        counts = []
        for method in methods:
            folder = bench.scratch / f"passing-{name}-{method}"
            bench.run(
                "sbm-generate",
                "--method",
                method,
                "--seed",
                1,
                "-n",
                10,
                "--out-dir",
                folder,
                bench.model(graph),
            )
            samples = enumerate(sorted(folder.glob("sample-*")))
            counts.append(
                sum(p_value(bench, sample, graph, seed) >= 0.05 for seed, sample in samples)
            )
        row(name, *counts)


def shatter_speed(bench: Bench) -> None:
    """Ten runs, in calls of NetworKit's EffectiveDiameterApproximation"""
    header("graph", "topoforge", "one call", "calls")
    graphs = [
        *bench.each_real(["power", "as-22july06", "email-Enron"]),
        ("random, 400,000 edges", bench.synthetic("er", 100_000, 400_000)),
    ]
    for name, graph in graphs:
        ours = bench.run("shatter", graph, repeats=3).seconds
        peer = bench.peer_at_best("networkit", "anf_call", graph)["seconds"]
        row(name, f"{ours:.2f} s", f"{peer:.2f} s", f"{ours / peer:.1f}")


def shatter_scaling(bench: Bench) -> None:
    """Ten runs on random graphs of mean degree 8"""
    header("edges", "time")
    for edges in (100_000, 1_000_000, 10_000_000):
        ours = bench.run("shatter", classic(bench, f"er --nodes {edges // 4} --edges {edges}"))
        row(f"{edges:,}", f"{ours.seconds:.1f} s")
