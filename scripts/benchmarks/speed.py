"""Reading, distances and sampling beside the peers."""

import csv
from pathlib import Path

from .harness import CORES, Bench, Run, header, row

NODES = 1_000_000
EDGES = 10_000_000
PEER_ORDER = ["networkit", "graph-tool", "igraph"]


def beside(ours: Run, seconds: float) -> str:
    return f"{seconds:.2f} s, {seconds / ours.seconds:.1f}x"


def bytes_per_edge(run: Run) -> str:
    return f"{run.peak_bytes / EDGES:.0f}"


def planted_model(bench: Bench) -> tuple[Path, Path]:
    graph = bench.synthetic("planted", NODES, EDGES, 50)
    return graph, bench.model(graph, "--partition", graph.with_suffix(".truth"))


def reading(bench: Bench) -> None:
    """Reading 10M edges, with --metrics size"""
    graph = bench.synthetic("er", NODES, EDGES)
    ours = bench.run("graph-metrics", "--metrics", "size", graph, repeats=5)
    header("topoforge", "bytes an edge", "NetworKit", "igraph")
    networkit = bench.peer_at_best("networkit", "read", graph)["seconds"]
    igraph = bench.peer("igraph", "read", graph)["seconds"]
    row(
        f"{ours.seconds:.2f} s", bytes_per_edge(ours), beside(ours, networkit), beside(ours, igraph)
    )


def exact_distances(bench: Bench) -> None:
    """Exact mean path length and closeness"""
    header("graph", "topoforge", "NetworKit", "graph-tool", "igraph", "largest relative difference")
    for name, graph in bench.each_real(["as-22july06", "email-Enron"]):
        options = ["--distances", "exact", "--metrics", "mean_path_length,closeness"]
        ours = bench.run("graph-metrics", *options, graph, repeats=5)
        # These searches are independent, so more threads never lose; igraph has only one.
        peers = [bench.peer(peer, "closeness", graph, threads=CORES) for peer in PEER_ORDER]
        closeness = ours.json()["largest_component"]["closeness"]
        difference = max(abs(peer["closeness"] / closeness - 1) for peer in peers)
        times = [beside(ours, peer["seconds"]) for peer in peers]
        row(name, f"{ours.seconds:.3f} s", *times, f"{difference:.0e}")


def per_node(bench: Bench) -> None:
    """Exact --per-node, beside the peers' closeness and betweenness alone"""
    header("graph", "topoforge", "NetworKit", "igraph", "largest difference in betweenness")
    for name, graph in bench.each_real(["power", "as20graph", "as-22july06"]):
        path = bench.scratch / "nodes.csv"
        options = ["--metrics", "size", "--distances", "exact", "--per-node", str(path)]
        ours = bench.run("graph-metrics", *options, graph, repeats=3)
        peers = [
            bench.peer(peer, "centralities", graph, threads=CORES)
            for peer in ("networkit", "igraph")
        ]
        with path.open() as file:
            shares = {int(own["node"]): float(own["betweenness"]) for own in csv.DictReader(file)}
        pairs = len(shares) * (len(shares) - 1) / 2
        difference = max(
            abs(peer["betweenness"][node] / pairs - share)
            for peer in peers
            for node, share in shares.items()
        )
        times = [beside(ours, peer["seconds"]) for peer in peers]
        row(name, f"{ours.seconds:.3f} s", *times, f"{difference:.0e}")


def anf(bench: Bench) -> None:
    """Reading 10M edges and the effective diameter by ANF"""
    graph = bench.synthetic("er", NODES, EDGES)
    wanted = ["--metrics", "effective_diameter"]
    sampled = bench.run(
        "graph-metrics", *wanted, "--distances", "sampled", "--replicates", 32, graph
    )
    truth = sampled.json()["largest_component"]["effective_diameter"]
    peer = bench.peer_at_best("networkit", "anf", graph)["seconds"]
    header("metrics", "topoforge", "NetworKit", "against BFS from 2,048 nodes")
    variants: dict[str, list[str]] = {"effective diameter": wanted, "all": []}
    for label, options in variants.items():
        ours = bench.run("graph-metrics", *options, "--distances", "anf", graph, repeats=3)
        error = ours.json()["largest_component"]["effective_diameter"] / truth - 1
        row(label, f"{ours.seconds:.2f} s", beside(ours, peer), f"{error:+.2%}")


def sampling(bench: Bench) -> None:
    """Drawing and writing 10M edges, beside graph-tool's generate_sbm in memory"""
    graph, model = planted_model(bench)
    header("method", "topoforge", "bytes an edge", "graph-tool")
    for options, task in (
        ("dcbm --multigraph --no-connect", "poisson"),
        ("exact", "microcanonical"),
        ("dcbm", None),
    ):
        output = bench.scratch / "sample.txt"
        runs = []
        for _ in range(5):
            output.unlink(missing_ok=True)
            runs.append(
                bench.run("sbm-generate", "--method", *options.split(), model, "-o", output)
            )
        ours = sorted(runs, key=lambda run: run.seconds)[2]
        peer = bench.peer_at_best("graph-tool", task, graph) if task else None
        row(
            f"`{options}`",
            f"{ours.seconds:.2f} s",
            bytes_per_edge(ours),
            beside(ours, peer["seconds"]) if peer else "",
        )


def rewiring(bench: Bench) -> None:
    """2k at 20 swaps an edge, beside graph-tool's random_rewire"""
    header("graph", "topoforge", "graph-tool")
    for name, graph in bench.each_real(["as-22july06", "email-Enron"]):
        ours = bench.run("sbm-generate", "--method", "2k", bench.model(graph), repeats=3)
        row(
            name,
            f"{ours.seconds:.3f} s",
            beside(ours, bench.peer("graph-tool", "rewire", graph, 20)["seconds"]),
        )
