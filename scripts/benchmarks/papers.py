"""The two papers' experiments."""

import statistics
from pathlib import Path

from reproduce.published import TABLE_ONE

from .crash_tests import spread
from .harness import Bench, header, row

FAMILIES = [
    ("er", [10_000, 50_000]),
    ("er", [100_000, 400_000]),
    ("grid", [50]),
    ("grid", [300]),
    ("pa", [4000, 5]),
]
SHATTERED = [
    "power",
    "as-22july06",
    "email-Enron",
    "p2p-Gnutella31",
    "soc-Epinions1",
    "cit-HepPh",
    "ca-CondMat",
    "ca-HepPh",
]


def hot_likelihood(bench: Bench) -> None:
    """HOT at -k 4 over 50 seeds"""
    graph = bench.find("hot.txt")
    header("model", "search", "worst", "best", "median time")
    for model in ("sbm", "dcbm"):
        for search in ("multilevel", "kl"):
            options = ["-k", 4, "--model", model, "--search", search]
            runs = [bench.run("sbm-fit", graph, *options, "--seed", seed) for seed in range(50)]
            values = [run.json()["log_likelihood"] for run in runs]
            seconds = statistics.median(run.seconds for run in runs)
            row(model, search, f"{min(values):.4f}", f"{max(values):.4f}", f"{seconds:.2f} s")


def table_one(bench: Bench) -> None:
    """Table I: the mean of 100 samples of HOT, with the paper's mean and sd"""
    graph = bench.find("hot.txt")
    folders = []
    for model, method in (("dcbm", "dcbm"), ("sbm", "sbm"), ("sbm", "dcbm")):
        folders.append(bench.scratch / f"table-{model}-{method}")
        ensemble = ["--method", method, "--seed", 1, "-n", 100, "--out-dir", folders[-1]]
        bench.run("sbm-generate", bench.model(graph, "-k", 4, "--model", model), *ensemble)
    results = bench.run("graph-metrics", "--reference", graph, *folders).json_lines()
    header("metric", "original", "DCBM", "SBM", "SBM+DCBM")
    for metric, published in TABLE_ONE.items():
        ours = [result["metrics"][metric] for result in results]
        cells = [
            f"{own['mean']:.4g} ({theirs})"
            for own, theirs in zip(ours, published[1:4], strict=True)
        ]
        row(metric, f"{ours[0]['original']:.4g}", *cells)


def shattering_points(bench: Bench) -> None:
    """Shattering points of the largest components: mean ± sd over ten runs"""

    def measure(name: str, graph: Path) -> None:
        cells = []
        for method in ("sampled", "anf"):
            ours = bench.run("shatter", "--largest-component", "--distances", method, graph)
            for key in ("edge_ratio", "node_ratio", "effective_diameter"):
                cells.append(spread(ours.json(), key))
            cells.append(f"{ours.seconds:.2f} s")
        row(name, *cells)

    header(
        "graph",
        "Es/Et by BFS",
        "Ns/Nt",
        "diameter",
        "time",
        "Es/Et by ANF",
        "Ns/Nt",
        "diameter",
        "time",
    )
    for family, sizes in FAMILIES:
        measure(f"{family} {' '.join(map(str, sizes))}", bench.synthetic(family, *sizes))
    for name, graph in bench.each_real(SHATTERED):
        measure(name, graph)
