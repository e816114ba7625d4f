"""Write graphs for simulators, and compare each link's values there with those in networkx.

ns-3 and SimGrid simulate a message. Mininet builds its Topo, but starts no network. Shadow is not
packaged, so its files are checked against the rules of its manual and parser.

Usage: check_simulators.py NS3_ECHO, with the tools on PATH. scripts/check-formats sets both up.
"""

import math
import re
import runpy
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import networkx as nx

DATA = Path(__file__).resolve().parents[1] / "data"
AWKWARD = '''source,target,latency_ms,capacity_mbps
"<b>&amp;","say ""hi""",0,0.5
"say ""hi""",back\\,0.00002,1e3
back\\,Zürich 7,12.5,2500.25
'''
# The command that makes each graph, given --to and -o. All have every latency and capacity.
GRAPHS = {
    "Cogentco": f"graph-convert '{DATA}/Cogentco.graphml' --capacity 100",
    "Uninett2010": f"graph-convert '{DATA}/Uninett2010.graphml' --capacity 10",
    "sample": f"sbm-fit -q '{DATA}/geant2012.gml' | sbm-generate --seed 1 --capacity 10",
    "large": "graph-classic pa --nodes 1001 --degree 2 --seed 1 --capacity 10",
    "awkward labels": "graph-convert awkward.csv",
}

SHADOW_NODE = (
    r' *node \[\n *id \d+\n *label "[^"\\\n]+"\n'
    r' *host_bandwidth_up "[1-9]\d* [KM]bit"\n *host_bandwidth_down "[1-9]\d* [KM]bit"\n *\]\n'
)
SHADOW_EDGE = (
    r' *edge \[\n *source \d+\n *target \d+\n *latency "[1-9]\d* us"\n *packet_loss 0\.0\n *\]\n'
)


def require(condition: object, rule: str) -> None:
    if not condition:
        sys.exit(f"WRONG: {rule}")


def require_close(seen: float, expected: float, what: str) -> None:
    require(math.isclose(seen, expected, abs_tol=0.0011), f"{what} is {seen}, not {expected}")


def require_links(links: Any, graph: Any) -> None:
    """`links` has (node, node, latency in ms) rows."""
    require(len(links) == graph.number_of_edges(), "the number of links")
    for one, other, latency in links:
        require_close(latency, graph[one][other]["latency_ms"], f"the latency of {one}, {other}")


def check_places(graph: Any) -> None:
    """The haversine formula gives the latencies of a map that has none of its own."""
    for one, other, latency in graph.edges(data="latency_ms"):
        ends = [graph.nodes[one], graph.nodes[other]]
        if all("latitude" in end for end in ends):
            north, east = (
                [math.radians(e[key]) for e in ends] for key in ("latitude", "longitude")
            )
            half = math.sin((north[0] - north[1]) / 2) ** 2
            half += math.cos(north[0]) * math.cos(north[1]) * math.sin((east[0] - east[1]) / 2) ** 2
            require_close(latency, 2 * 6371.0088 * math.asin(math.sqrt(half)) / 200, "a latency")


def check_shadow(path: str, graph: Any) -> None:
    text = Path(path).read_text("ascii")
    grammar = rf"graph \[\n *directed 0\n({SHADOW_NODE})+({SHADOW_EDGE})+\]\n"
    require(re.fullmatch(grammar, text), "Shadow's grammar, keys and units")
    loaded = nx.parse_gml(text)  # It refuses repeated edges.
    require(nx.is_connected(loaded), "Shadow's graph is connected")
    require(nx.number_of_selfloops(loaded) == len(graph), "each of Shadow's nodes has a loop")
    links = loaded.edges(data="latency")
    require_links([(a, b, int(time[:-3]) / 1e3) for a, b, time in links if a != b], graph)
    for node, rate in loaded.nodes(data="host_bandwidth_up"):
        fastest = max(mbps for _, _, mbps in graph.edges(node, data="capacity_mbps"))
        require_close(int(rate[:-5]) / (1e3 if "K" in rate else 1), fastest, "a host's bandwidth")


def simulate_in_simgrid(path: str, graph: Any) -> None:
    import simgrid

    engine = simgrid.Engine(["check"])
    engine.load_platform(path)
    hosts = {host.name: host for host in engine.all_hosts}
    require(set(hosts) == set(graph), "SimGrid's hosts")
    first, *_, last = graph
    simgrid.Actor.create("a", hosts[first], simgrid.Comm.sendto, hosts[first], hosts[last], 1000)
    engine.run()  # Only now does it have its routes.
    links = []
    for one, other, capacity in graph.edges(data="capacity_mbps"):
        (there,), latency = hosts[one].route_to(hosts[other])
        (back,), _ = hosts[other].route_to(hosts[one])
        require(there.name != back.name, "each direction has a link of its own in SimGrid")
        require_close(there.bandwidth * 8 / 1e6, capacity, "a bandwidth in SimGrid")
        links.append((one, other, latency * 1e3))
    require_links(links, graph)
    route, latency = hosts[first].route_to(hosts[last])
    require(len(route) == nx.shortest_path_length(graph, first, last), "SimGrid's route is short")
    require(engine.clock > latency, "a message in SimGrid takes its route's latency")


def check_simgrid(path: str, graph: Any) -> None:
    with ProcessPoolExecutor(1) as pool:  # A process has only one engine.
        pool.submit(simulate_in_simgrid, path, graph).result()


def check_mininet(path: str, graph: Any) -> None:
    topo = runpy.run_path(path)["topos"]["topoforge"]()
    labels = {switch: topo.nodeInfo(switch)["label"] for switch in topo.switches()}
    require(sorted(labels.values()) == sorted(graph), "Mininet's labels")
    require(len(topo.hosts()) == len(graph) and "s0" not in labels, "Mininet's names")
    links = []
    for one, other, shape in topo.links(withInfo=True):
        if one in labels and other in labels:
            capacity = graph[labels[one]][labels[other]]["capacity_mbps"]
            require(shape.get("bw") == (capacity if capacity <= 1000 else None), "Mininet's bw")
            links.append((labels[one], labels[other], float(shape["delay"].removesuffix("ms"))))
    require_links(links, graph)


def check_inet(path: str, graph: Any) -> None:
    printed = subprocess.check_output([sys.argv[1], "Inet", path], text=True)
    source, target, time = re.findall(r"(?:node|after) ([\d.]+)", printed)
    nodes = list(graph)
    routes = nx.all_shortest_paths(graph, nodes[int(source)], nodes[int(target)])
    latencies = [nx.path_weight(graph, route, "latency_ms") for route in routes]
    require(2 * min(latencies) <= float(time) < 2 * max(latencies) + 0.1, "ns-3's round trip")


def main() -> None:
    checks = {
        "shadow": check_shadow,
        "simgrid": check_simgrid,
        "mininet": check_mininet,
        "inet": check_inet,
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "awkward.csv").write_text(AWKWARD, "utf-8")

        def written(name: str, kind: str) -> str:
            command = f"{GRAPHS[name]} -q --latency 3 --to {kind} -o {kind}"
            subprocess.run(command, shell=True, check=True, cwd=folder)
            return f"{folder}/{kind}"

        for name in GRAPHS:
            graph = nx.read_graphml(written(name, "graphml"))
            if name != "sample":
                check_places(graph)
            for kind, check in checks.items():
                check(written(name, kind), graph)
                print(f"{name}, as {kind}: ok", flush=True)


if __name__ == "__main__":
    main()
