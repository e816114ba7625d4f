"""Convert Topology Zoo maps to every format that holds attributes, and compare what comes back.

Usage: check_attributes.py MAP..., with the tools on PATH. A map is GML or GraphML. networkx reads
the original, and both networkx and igraph read what topoforge has written.
"""

import html
import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import igraph
import networkx as nx

Values = dict[str, Any]
# The values of each node under its name, and of each edge under its two.
Items = dict[frozenset[str], Values]

RENAMED = {"Latitude": "latitude", "Longitude": "longitude", "label_": "label", "id_": "id"}


def cleaned(values: Values, without: Iterable[str] = ()) -> Values:
    """Under topoforge's names. igraph fills gaps with NaN or "", and keeps references."""
    result: Values = {}
    for key, value in values.items():
        if key in without or value is None or value == "" or value != value:
            continue
        if key == "LinkSpeedRaw":
            result["capacity_mbps"] = float(value) / 1e6
        elif key in ("x", "y"):
            result[key] = float(value)
        else:
            result[RENAMED.get(key, key)] = (
                html.unescape(value) if isinstance(value, str) else value
            )
    return result


def original(path: Path) -> Items:
    if path.suffix == ".gml":
        # The Zoo repeats edges without saying so.
        graph = nx.parse_gml(path.read_text().replace("graph [", "graph [ multigraph 1", 1), "id")
    else:
        graph = nx.read_graphml(path, force_multigraph=True)
    labels = dict(graph.nodes(data="label"))
    is_named = all(labels.values()) and len(set(labels.values())) == len(labels)
    name = labels if is_named else {node: str(node) for node in graph}
    items: Items = {
        frozenset([name[node]]): cleaned(values, ["label"] * is_named)
        for node, values in graph.nodes(data=True)
    }
    for source, target, values in graph.edges(data=True):
        if source == target:
            continue
        kept = items.setdefault(frozenset([name[source], name[target]]), {})
        for key, value in cleaned(values).items():
            kept[key] = kept.get(key, 0) + value if key == "capacity_mbps" else kept.get(key, value)
    return items


def from_networkx(graph: Any) -> Items:
    items = {frozenset([node]): cleaned(values) for node, values in graph.nodes(data=True)}
    return items | {frozenset([a, b]): cleaned(values) for a, b, values in graph.edges(data=True)}


def from_igraph(graph: Any, naming: str, structural: list[str]) -> Items:
    names = [html.unescape(name) for name in graph.vs[naming]]
    items = {frozenset([names[v.index]]): cleaned(v.attributes(), structural) for v in graph.vs}
    return items | {frozenset(names[v] for v in e.tuple): cleaned(e.attributes()) for e in graph.es}


def from_json(path: Path) -> Items:
    return from_networkx(nx.node_link_graph(json.loads(path.read_text("utf-8"))))


READERS: list[tuple[str, str, Callable[[Path], Items]]] = [
    ("gml", "networkx", lambda p: from_networkx(nx.read_gml(p))),
    ("gml", "igraph", lambda p: from_igraph(igraph.read(str(p)), "label", ["id", "label"])),
    ("graphml", "networkx", lambda p: from_networkx(nx.read_graphml(p))),
    ("graphml", "igraph", lambda p: from_igraph(igraph.read(str(p)), "id", ["id"])),
    ("json", "networkx", from_json),
]


def differences(found: Items, expected: Items) -> list[str]:
    def are_alike(one: Any, other: Any) -> bool:
        is_real = isinstance(one, float) and isinstance(other, float)
        return math.isclose(one, other, rel_tol=1e-14) if is_real else bool(one == other)

    if found.keys() != expected.keys():
        return [f"other nodes or edges: {found.keys() ^ expected.keys()}"]
    return [
        f"{sorted(item)}: {key} is {found[item].get(key)!r}, not {values.get(key)!r}"
        for item, values in expected.items()
        for key in values.keys() | found[item].keys()
        if not are_alike(found[item].get(key), values.get(key))
    ]


def check(path: Path, folder: Path) -> bool:
    def converted(source: Path, kind: str) -> Path:
        target = folder / f"{source.name}.{kind}"
        subprocess.run(["graph-convert", "-q", source, "--to", kind, "-o", target], check=True)
        return target

    expected = original(path)
    faults = [
        f"{kind} in {program}: {fault}"
        for kind, program, read in READERS
        for fault in differences(read(converted(path, kind)), expected)
    ]
    chained = path
    for kind in ("edgelist", "gml", "json", "graphml", "edgelist", "json"):
        chained = converted(chained, kind)
    faults += [f"through all: {fault}" for fault in differences(from_json(chained), expected)]
    values = sum(map(len, expected.values()))
    print(f"{path.name}: {values} values,", f"WRONG: {faults[:3]}" if faults else "ok")
    return not faults


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        results = [check(Path(path), Path(scratch)) for path in sys.argv[1:]]
    sys.exit(0 if results and all(results) else 1)


main()
