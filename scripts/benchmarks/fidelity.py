"""How close samples come to their originals."""

from pathlib import Path
from statistics import fmean, median
from typing import Any

from .graphs import EVERY_GRAPH
from .harness import Bench, MissingData, header, row

FIVE = ["hot", "tech-routers-rf", "as20graph", "orbis-skitter", "power"]
SAMPLES = 5
NINE = dict.fromkeys(["Cogentco", "Kdl", "rocketfuel-1239", "rocketfuel-2914.r0", "hot"], 10)
NINE |= dict.fromkeys(["tech-routers-rf", "power", "as20graph", "orbis-skitter"], 2)


def draw(bench: Bench, graph: Path, method: str, samples: int = SAMPLES) -> Path:
    model = bench.model(graph)
    folder = bench.scratch / f"{graph.stem}-{method}"
    ensemble = ["--seed", 1, "-n", samples, "--out-dir", folder]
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


def compare_all(bench: Bench, original: Path, options: list[str]) -> tuple[Any, float]:
    """The comparison of a file's bare graph with two samples, and the time that one takes."""
    graph = bench.scratch / f"bare-{original.name}.txt"
    bench.run("graph-convert", "--no-attributes", *options, original, "-o", graph)
    model = bench.model(graph)
    folder = bench.scratch / f"{graph.stem}-samples"
    names = ["--labels", model.with_suffix(".tsv"), "--seed", 1, "--out-dir", folder]
    times = [bench.run("sbm-generate", model, *names, "--first", i).seconds for i in range(2)]
    return compare(bench, graph, folder)[0], min(times)


ERRORS = {"score": ".2%", "unsteered_error": ".1%", "behaviour_error": ".1%"}


def every_graph(bench: Bench) -> None:
    """Two faithful samples of every real graph"""
    header("graph", "score", "not steered", "behaviour", "overlap", "one sample")
    for name, (pattern, options) in EVERY_GRAPH.items():
        try:
            result, seconds = compare_all(bench, bench.find(pattern), options.split())
        except MissingData as missing:
            row(name, f"skipped: {missing} is not under --data")
            continue
        errors = [format(result[key], spelling) for key, spelling in ERRORS.items()]
        row(name, *errors, f"{result['overlap']['mean']:.0%}", f"{seconds:.1f} s")


def behaviour(bench: Bench) -> None:
    """Ten faithful samples of nine bare graphs, or two above 1,000 nodes"""
    header("graph", "score", "not steered", "behaviour", "overlap", "its worst figure")
    results = []
    for name, samples in NINE.items():
        pattern = EVERY_GRAPH[name][0] if name in EVERY_GRAPH else f"{name}.gml"
        graph = bench.scratch / f"nine-{name}.txt"
        bench.run("graph-convert", "--no-attributes", bench.find(pattern), "-o", graph)
        results.append(compare(bench, graph, draw(bench, graph, "faithful", samples))[0])
        result = results[-1]
        error, worst = max((figure["error"], key) for key, figure in result["behaviour"].items())
        errors = [format(result[key], spelling) for key, spelling in ERRORS.items()]
        row(name, *errors, f"{result['overlap']['mean']:.0%}", f"`{worst}` {error:.0%}")
    means = [format(fmean(each[key] for each in results), form) for key, form in ERRORS.items()]
    row("mean", *means, f"{fmean(each['overlap']['mean'] for each in results):.1%}", "")


def zoo_maps(bench: Bench) -> None:
    """Two faithful samples of each map of the Topology Zoo"""
    maps = sorted(bench.find("Kdl.gml").parent.glob("*.gml"))
    results = [compare_all(bench, path, [])[0] for path in maps]
    header(f"{len(maps)} maps", "least", "median", "worst")
    columns = {key: [result[key] for result in results] for key in ERRORS}
    columns["overlap"] = [result["overlap"]["mean"] for result in results]
    for key, values in columns.items():
        row(f"`{key}`", *(f"{value:.2%}" for value in (min(values), median(values), max(values))))


def scaling(bench: Bench) -> None:
    """One faithful sample of a planted graph"""
    header("edges", "time", "bytes an edge")
    for edges in (10_000, 100_000, 1_000_000):
        graph = bench.synthetic("planted", edges // 10, edges, 10)
        ours = bench.run("sbm-generate", "--seed", 1, bench.model(graph), "-o", "/dev/null")
        row(f"{edges:,}", f"{ours.seconds:.1f} s", f"{ours.peak_bytes / edges:.0f}")
