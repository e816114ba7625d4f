"""Each reader beside the peers', and many small files."""

import subprocess

from .graph_files import graph_file
from .harness import Bench, Run, header, peer_python, row

EDGES = 2_000_000
PEERS = ["networkit", "igraph", "graph-tool", "networkx"]
# What each format is called, and the peers that read it.
FORMATS: dict[str, tuple[str, list[str]]] = {
    "numbers": ("edge list of numbers", PEERS),
    "gzip": ("the same in gzip", ["graph-tool", "networkx"]),
    "labels": ("edge list of addresses", PEERS),
    "flows": ("nfdump CSV", ["graph-tool", "networkx"]),
    "mtx": ("Matrix Market", ["networkit", "networkx"]),
    "metis": ("METIS", ["networkit"]),
    "pajek": ("Pajek", ["igraph", "networkx"]),
    "gml": ("GML", PEERS),
    "graphml": ("GraphML", PEERS),
    "json": ("node-link JSON", ["networkx"]),
    "jsonl": ("Zeek's JSON lines", []),
    "ark": ("Ark AS links", []),
    "itdk": ("ITDK links", []),
    "inet": ("Inet", []),
    "cch": ("Rocketfuel", []),
    "pcap": ("pcap", []),
}
PEER_LIMIT = 20


def read(bench: Bench, path: object, edges: int) -> Run:
    ours = bench.run("graph-metrics", "--metrics", "size", path, repeats=5)
    assert ours.json()["edges"] == edges
    return ours


def readers(bench: Bench) -> None:
    """Reading 2M edges in each format"""
    header("format", "topoforge", "NetworKit", "igraph", "graph-tool", "networkx", "lead")
    for kind, (title, peers) in FORMATS.items():
        path = graph_file(bench, kind, EDGES)
        ours = read(bench, path, EDGES)
        cells = dict.fromkeys(PEERS, "")
        times = []
        for peer in peers:
            peer_python(peer)  # Installing it must not count against the limit.
            try:
                result = bench.peer(peer, "read_format", path, kind, limit=PEER_LIMIT)
            except subprocess.TimeoutExpired:
                cells[peer] = "stopped"
                continue
            assert result["edges"] == EDGES
            times.append(result["seconds"])
            cells[peer] = f"{result['seconds']:.2f} s"
        lead = f"{min(times) / ours.seconds:.1f}x" if times else ""
        row(title, f"{ours.seconds:.3f} s", *cells.values(), lead)
        path.unlink()


def growth(bench: Bench) -> None:
    """Reading 1M and 10M edges: nanoseconds and bytes of memory for each edge"""
    header("format", "1M", "10M")
    for kind, (title, _) in FORMATS.items():
        cells = []
        for edges in (1_000_000, 10_000_000):
            path = graph_file(bench, kind, edges)
            ours = read(bench, path, edges)
            cells.append(f"{1e9 * ours.seconds / edges:.0f} ns, {ours.peak_bytes / edges:.0f} B")
            path.unlink()
        row(title, *cells)


def attributes(bench: Bench) -> None:
    """Reading a CSV file in random order, without and with two numeric attributes"""
    header("edges", "bare edges", "columns ignored", "attributes read", "bytes an edge")
    chosen = ["--attribute", "latency_ms=3", "--attribute", "capacity_mbps=4"]
    for edges in (1_000_000, 10_000_000):
        bare, full = (graph_file(bench, kind, edges) for kind in ("shuffled", "attributes"))
        jobs: list[list[object]] = [[bare], [full], [full, *chosen]]
        runs = [bench.run("graph-metrics", "--metrics", "size", *job, repeats=7) for job in jobs]
        row(
            f"{edges:,}",
            *(f"{run.seconds:.3f} s" for run in runs),
            f"{runs[-1].peak_bytes / edges:.0f}",
        )


def small_graphs(bench: Bench) -> None:
    """A directory of 1,000 random graphs"""
    header("nodes, edges", "networkx, four figures", "topoforge, those four", "topoforge, all")
    four = "assortativity,clustering,mean_path_length,max_coreness"
    for nodes, edges in ((10, 15), (34, 78), (100, 300)):
        folder = bench.scratch / f"small-{nodes}"
        size = ["--nodes", nodes, "--edges", edges, "--seed", 1]
        bench.run("graph-classic", "er", *size, "-n", 1000, "--out-dir", folder)
        peer = bench.peer("networkx", "measure_folder", folder)["seconds"]
        jobs = [[str(folder), "--metrics", four], [str(folder)]]
        times = [bench.run("graph-metrics", *job, repeats=9).seconds for job in jobs]
        row(f"{nodes}, {edges}", f"{peer:.2f} s", *(f"{t:.3f} s, {peer / t:.0f}x" for t in times))
