"""How close the relationships, traffic and capacities of samples come to their originals'."""

from pathlib import Path
from statistics import median
from typing import Any

from .fidelity import compare, draw
from .harness import Bench, header, row

AS_GRAPHS = {
    "as-caida-2007": "as-caida20071105.txt*",
    "caida-2012": "caida-as-rel-20120601.txt*",
    "caida-2025": "caida-as-rel2-20250901.txt*",
}
HOST_GRAPHS = {
    "lbnl-window": "20041216-pairs.csv*",
    "lbnl-window, flows": "20041216-flows.csv*",
    "lbnl-all": "all-pairs.csv*",
}
POLICY = {
    "on_provider_cycles": ",.0f",
    "top_clique": ".0f",
    "mean_cone": ",.1f",
    "reach": ".1%",
    "bgp_hops": ".2f",
}
TRAFFIC = {
    "arc_bytes_distance": ".3f",
    "host_bytes_distance": ".3f",
    "direction_correlation": ".3f",
    "bytes_degree_correlation": ".3f",
    "top_arc_share": ".1%",
    "bytes_per_packet": ".0f",
}


def as_edge_list(bench: Bench, original: Path, *options: str) -> Path:
    path = bench.scratch / f"annotated-{original.name}.txt"
    bench.run("graph-convert", *options, original, "-o", path)
    return path


def cells(figures: Any, spellings: dict[str, str], which: str) -> list[str]:
    values = {name: figures[name][which] for name in spellings}
    return [
        "none" if value is None else format(value, spellings[name])
        for name, value in values.items()
    ]


def relationships(bench: Bench) -> None:
    """Routing by policy: five faithful samples, and one from each peer (networkx: 10,000 ASes)"""
    header("graph", "from", *(f"`{name}`" for name in POLICY), "score", "overlap")
    for name, pattern in AS_GRAPHS.items():
        graph = as_edge_list(bench, bench.find(pattern))
        samples = {"faithful": draw(bench, graph, "faithful")}
        for task in ("typed_joint_degrees", "random_internet_as_graph"):
            samples[task] = bench.scratch / f"{task}.csv"
            bench.peer("networkx", task, graph, samples[task])
        results = compare(bench, graph, *samples.values())
        row(name, "real", *cells(results[0]["policy"], POLICY, "original"), "", "")
        for method, result in zip(samples, results, strict=True):
            overlap = f"{result['overlap']['mean']:.0%}" if "internet" not in method else ""
            figures = cells(result["policy"], POLICY, "mean")
            row("", method, *figures, f"{result['score']:.2%}", overlap)


def traffic(bench: Bench) -> None:
    """Traffic: five samples of directed host graphs"""
    header("graph", "from", *(f"`{name}`" for name in TRAFFIC))
    for name, pattern in HOST_GRAPHS.items():
        graph = as_edge_list(bench, bench.find(pattern), "--directed")
        methods = ["faithful", "dcbm"]
        results = compare(bench, graph, *(draw(bench, graph, method) for method in methods))
        row(name, "real", *cells(results[0]["traffic"], TRAFFIC, "original"))
        for method, result in zip(methods, results, strict=True):
            row("", method, *cells(result["traffic"], TRAFFIC, "mean"))


def capacities(bench: Bench) -> None:
    """Capacities: five faithful samples of each Zoo map that has them and 25 nodes"""
    results = {}
    for path in sorted(bench.find("Uninett2010.gml").parent.glob("*.gml")):
        if b"LinkSpeedRaw" not in path.read_bytes():
            continue
        graph = as_edge_list(bench, path)
        samples = sorted(draw(bench, graph, "faithful").glob("sample-*"))
        each = compare(bench, graph, *samples)
        nodes = each[0]["metrics"]["nodes"]["original"]
        if nodes >= 25 and each[0]["capacity"]["median_max_flow"]["original"]:
            results[path.stem] = [result["capacity"] for result in each]
    header("maps", "largest gap in a share", "median error of the median flow", "within 15%")
    every = [figures for each in results.values() for figures in each]
    for name, each in {"Uninett2010": results["Uninett2010"], f"all {len(results)}": every}.items():
        errors = [figures["median_max_flow"]["error"] for figures in each]
        row(
            name,
            f"{max(figures['capacity_share_gap']['mean'] for figures in each):.1%}",
            f"{median(errors):.1%}",
            f"{sum(error <= 0.15 for error in errors)} of {len(errors)} samples",
        )
