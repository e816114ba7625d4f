"""The public graphs. docs/benchmarks.md says where they come from."""

import gzip
import re
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Source:
    pattern: str
    directed: bool = False
    first_column: int = 0


SOURCES = {
    "as-22july06": Source("as-22july06.txt"),
    "power": Source("power.txt"),
    "hot": Source("hot.txt"),
    "polblogs": Source("polblogs.gml"),
    "orbis-skitter": Source("orbis-skitter.txt"),
    "tech-routers-rf": Source("tech-routers-rf.mtx"),
    "as20graph": Source("as20graph.txt"),
    "caida-2012": Source("caida-as-rel-20120601.txt*"),
    "cisco": Source("g22_out2021_1_1.txt*", directed=True, first_column=1),
    "email-Enron": Source("email-Enron.txt*"),
    "ca-CondMat": Source("ca-CondMat.txt*"),
    "ca-HepPh": Source("ca-HepPh.txt*"),
    "cit-HepPh": Source("cit-HepPh.txt*"),
    "p2p-Gnutella31": Source("p2p-Gnutella31.txt*"),
    "soc-Epinions1": Source("soc-Epinions1.txt*"),
    "20k": Source("20k.tsv*", directed=True),
}


def write_simple(original: Path, source: Source, path: Path) -> None:
    """Number the nodes from 0, and drop loops and repeats."""
    data = original.read_bytes()
    text = (gzip.decompress(data) if original.suffix == ".gz" else data).decode("latin-1")
    ids: dict[str, int] = {}
    if ".gml" in original.suffixes:
        ids = {label: index for index, label in enumerate(re.findall(r"\bid (\d+)", text))}
        pairs = re.findall(r"source (\d+)\s+target (\d+)", text)
    else:
        rows = [
            line.replace("|", " ").split() for line in text.splitlines() if line[:1] not in "#%"
        ]
        pairs = [
            fields[source.first_column :][:2] for fields in rows[".mtx" in original.suffixes :]
        ]
    arcs = [(ids.setdefault(a, len(ids)), ids.setdefault(b, len(ids))) for a, b in pairs]
    edges = sorted({(a, b) if source.directed or a < b else (b, a) for a, b in arcs if a != b})
    direction = "directed" if source.directed else "undirected"
    lines = [f"# topoforge: {direction} nodes={len(ids)} edges={len(edges)}"]
    path.write_text("\n".join(lines + [f"{a} {b}" for a, b in edges]) + "\n")
