"""How close samples come to their originals."""

from pathlib import Path
from typing import Any

from .harness import Bench, header, row

FIVE = ["hot", "tech-routers-rf", "as20graph", "orbis-skitter", "power"]
SAMPLES = 5


def draw(bench: Bench, graph: Path, method: str) -> Path:
    model = bench.model(graph)
    folder = bench.scratch / f"{graph.stem}-{method}"
    ensemble = ["--seed", 1, "-n", SAMPLES, "--out-dir", folder]
    bench.run(
        "sbm-generate", "--method", method, model, "--labels", model.with_suffix(".tsv"), *ensemble
    )
    return folder


def compare(bench: Bench, reference: Path, *samples: Path) -> list[Any]:
    return bench.run("graph-metrics", "--reference", reference, *samples).json_lines()


def beside_peers(bench: Bench) -> None:
    """Score / error of the figures not steered, in per cent, over five samples"""
    header(
        "graph",
        "faithful",
        "graph-tool",
        "2k",
        "NetworKit LFR",
        "overlap",
        "between samples",
        "fit and sample",
        "graph-tool's fit",
    )
    ours_total = peer_total = 0.0
    for name, graph in bench.each_real(FIVE):
        peers = [bench.scratch / f"{name}-{peer}" for peer in ("graph-tool", "networkit")]
        bench.peer("graph-tool", "sample", graph, peers[0], SAMPLES)
        bench.peer("networkit", "sample", graph, peers[1], SAMPLES)
        faithful = draw(bench, graph, "faithful")
        results = compare(bench, graph, faithful, peers[0], draw(bench, graph, "2k"), peers[1])
        first, second = sorted(faithful.glob("sample-*"))[:2]
        ours = bench.run("sbm-fit", graph, repeats=3).seconds
        ours += bench.run("sbm-generate", bench.model(graph), repeats=3).seconds
        peer = bench.graph_tool_fit(name)["seconds"]
        ours_total += ours
        peer_total += peer
        row(
            name,
            *[
                f"{100 * result['score']:.2f} / {100 * result['unsteered_error']:.1f}"
                for result in results
            ],
            f"{results[0]['overlap']['mean']:.0%}",
            f"{compare(bench, first, second)[0]['overlap']['mean']:.0%}",
            f"{ours:.2f} s",
            f"{peer:.2f} s",
        )
    print(f"\nTogether: {ours_total:.2f} s against {peer_total:.2f} s")


def other_graphs(bench: Bench) -> None:
    """Five faithful samples of larger graphs"""
    header("graph", "score", "not steered", "overlap", "one sample")
    for name, graph in bench.each_real(["as-22july06", "caida-2012", "cisco"]):
        result = compare(bench, graph, draw(bench, graph, "faithful"))[0]
        seconds = bench.run("sbm-generate", bench.model(graph)).seconds
        row(
            name,
            f"{result['score']:.2%}",
            f"{result['unsteered_error']:.1%}",
            f"{result['overlap']['mean']:.0%}",
            f"{seconds:.1f} s",
        )


def scaling(bench: Bench) -> None:
    """One faithful sample of a planted graph"""
    header("edges", "time", "bytes an edge")
    for edges in (10_000, 100_000, 1_000_000):
        graph = bench.synthetic("planted", edges // 10, edges, 10)
        ours = bench.run("sbm-generate", "--seed", 1, bench.model(graph), "-o", "/dev/null")
        row(f"{edges:,}", f"{ours.seconds:.1f} s", f"{ours.peak_bytes / edges:.0f}")


def rescaling(bench: Bench) -> None:
    """as20graph rescaled"""
    graph = bench.real("as20graph")
    figures = ["mean_degree", "max_degree", "assortativity", "clustering"]
    header("nodes", "components", *figures)
    for nodes in (None, 2000, 65_000):
        sample = bench.scratch / "rescaled.txt" if nodes else graph
        if nodes:
            bench.run(
                "sbm-generate", "--seed", 1, "--nodes", nodes, bench.model(graph), "-o", sample
            )
        result = bench.run("graph-metrics", "--metrics", ",".join(figures), sample).json()
        values = [f"{result['largest_component'][figure]:.4g}" for figure in figures]
        row(
            f"{result['nodes']:,}" + ("" if nodes else " (original)"), result["components"], *values
        )
