"""sbm-fit -k auto beside graph-tool, and on graphs whose blocks are known."""

import json
import statistics
from collections import Counter
from collections.abc import Hashable, Iterable
from pathlib import Path

from .harness import CORES, Bench, Run, header, row

REAL = ["polblogs", "power", "as-22july06", "orbis-skitter", "email-Enron", "ca-CondMat", "cisco"]
CHALLENGE = ["5k-low-overlap-low-variation", "5k-high-overlap-high-variation", "20k", "50k"]


def pairwise_f1(found: Path, truth: Path) -> tuple[float, int]:
    """The F1 of 'these two nodes share a block', and the true number of blocks."""

    def read(path: Path) -> dict[str, str]:
        return {fields[0]: fields[1] for fields in map(str.split, path.read_text().splitlines())}

    def pairs(blocks: Iterable[Hashable]) -> int:
        return sum(size * (size - 1) for size in Counter(blocks).values())

    ours, true = read(found), read(truth)
    both = [(ours[node], true[node]) for node in true if node in ours]
    f1 = 2 * pairs(both) / (pairs(a for a, _ in both) + pairs(b for _, b in both))
    return f1, len(set(true.values()))


def fit_and_score(bench: Bench, graph: Path, truth: Path, *options: str) -> tuple[Run, str, str]:
    found = bench.scratch / "found.tsv"
    ours = bench.run("sbm-fit", graph, *options, "--assignments", found)
    f1, blocks = pairwise_f1(found, truth)
    return ours, f"{ours.json()['blocks']} of {blocks}", f"{f1:.4f}"


def beside_graph_tool(bench: Bench, nested: bool) -> None:
    options = ["--nested"] if nested else []
    header(
        "graph", "blocks", "nats", "against graph-tool", "topoforge", "graph-tool", "off entropy()"
    )
    ratios = []
    for name, graph in bench.each_real(REAL):
        ours = bench.run("sbm-fit", graph, *options, repeats=5)
        peer = (
            bench.peer("graph-tool", "fit", graph, 3, "nested", threads=CORES)
            if nested
            else bench.graph_tool_fit(name)
        )
        seconds = peer["seconds"]
        ratios.append(seconds / ours.seconds)
        length = ours.json()["description_length"]
        model = bench.model(graph, *options)
        task = "nested_entropy" if nested else "entropy"
        entropy = bench.peer("graph-tool", task, graph, model.with_suffix(".tsv"))["entropy"]
        row(
            name,
            ", ".join(map(str, ours.json()["levels"])) if nested else ours.json()["blocks"],
            f"{length:,.0f}",
            f"{length / peer['entropy'] - 1:+.2%}",
            f"{ours.seconds:.3f} s",
            f"{seconds:.1f} s, {ratios[-1]:.0f}x",
            f"{abs(json.loads(model.read_text())['description_length'] / entropy - 1):.0e}",
        )
    print(f"\nGeometric mean: {statistics.geometric_mean(ratios):.0f}x")


def real_graphs(bench: Bench) -> None:
    """Beside the median description length and the least time of three graph-tool fits"""
    beside_graph_tool(bench, nested=False)


def nested_models(bench: Bench) -> None:
    """Nested models, beside three runs of minimize_nested_blockmodel_dl in the same way"""
    beside_graph_tool(bench, nested=True)


def challenge(bench: Bench) -> None:
    """The Graph Challenge's directed graphs"""
    header("graph", "blocks", "pairwise F1", "topoforge", "graph-tool")
    for name in CHALLENGE:
        truth = bench.find(f"{name}.truth.tsv")
        ours, blocks, f1 = fit_and_score(bench, bench.find(f"{name}.tsv*"), truth, "--directed")
        peer = bench.graph_tool_fit(name, runs=1)["seconds"] if name == "20k" else None
        row(
            name,
            blocks,
            f1,
            f"{ours.seconds:.2f} s",
            f"{peer:.0f} s, {peer / ours.seconds:.0f}x" if peer else "",
        )


def planted(bench: Bench) -> None:
    """Planted graphs of mean degree 20 with heavy tails, and a random graph"""
    header("edges", "blocks", "pairwise F1", "topoforge", "bytes an edge")
    for edges in (1_000_000, 10_000_000):
        graph = bench.synthetic("planted", edges // 10, edges, 50)
        ours, blocks, f1 = fit_and_score(bench, graph, graph.with_suffix(".truth"))
        row(f"{edges:,}", blocks, f1, f"{ours.seconds:.1f} s", f"{ours.peak_bytes / edges:.0f}")
    ours = bench.run("sbm-fit", bench.synthetic("er", 100_000, 400_000))
    row("400,000, random", f"{ours.json()['blocks']} of 1", "", f"{ours.seconds:.1f} s", "")
