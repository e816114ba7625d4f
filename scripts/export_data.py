"""Write the graphs in data/ from the collection inside the graph-tool package.

Run it with a Python that has graph-tool: python scripts/export_data.py
"""

from pathlib import Path

import graph_tool.all as gt

CREDITS = {
    "karate": [
        "Friendships in a university karate club.",
        "W. W. Zachary, Journal of Anthropological Research 33, 452-473 (1977).",
    ],
    "power": [
        "The power grid of the western United States.",
        "D. J. Watts and S. H. Strogatz, Nature 393, 440-442 (1998).",
    ],
    "as-22july06": [
        "The Internet's autonomous systems on 22 July 2006, named by AS number.",
        "M. E. J. Newman, from the BGP tables of the University of Oregon Route Views Project.",
    ],
}


def export(name: str, folder: Path) -> None:
    graph = gt.collection.data[name]
    labels = graph.vp.get("label", graph.vertex_index)
    lines = [f"# {line}" for line in CREDITS[name]]
    lines += [f"{labels[edge.source()]} {labels[edge.target()]}" for edge in graph.edges()]
    (folder / f"{name}.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    for graph_name in CREDITS:
        export(graph_name, Path(__file__).resolve().parent.parent / "data")
