"""The two papers' experiments."""

import statistics
from pathlib import Path

from .crash_tests import spread
from .harness import Bench, header, row

# Table I of Kalmbach et al.: the mean and sd for DCBM, SBM and SBM+DCBM.
TABLE_ONE: dict[str, list[tuple[float, float]]] = {
    "nodes": [(939, 0), (939, 0), (939, 0)],
    "edges": [(996.65, 20.97), (1003.78, 21.96), (1012.24, 27.82)],
    "mean_degree": [(2.12, 0.04), (2.14, 0.05), (2.16, 0.06)],
    "assortativity": [(-0.16, 0.02), (-0.45, 0.01), (-0.25, 0.02)],
    "clustering": [(0.00186, 0.00141), (0.0008, 0.00082), (0.00079, 0.00008)],
    "mean_path_length": [(9.44, 2.13), (8.41, 1.08), (7.42, 0.87)],
    "closeness": [(0.12, 0.02), (0.12, 0.01), (0.14, 0.01)],
    "coreness": [(1.10, 0.03), (1.17, 0.04), (1.13, 0.04)],
    "knn": [(4.37, 0.55), (3.38, 0.25), (4.03, 0.39)],
    "neighbour_degree": [(11.82, 1.39), (14.47, 0.50), (20.13, 1.08)],
}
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
            f"{own['mean']:.4g} ({mean:g} ± {sd:g})"
            for own, (mean, sd) in zip(ours, published, strict=True)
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
