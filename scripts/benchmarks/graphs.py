"""The public graphs. docs/reproduce.md says where they come from."""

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

# Every real graph that fidelity is measured on: its file, and the options that read it.
EVERY_GRAPH = {
    "hot": ("hot.txt", ""),
    "Kdl": ("Kdl.gml", ""),
    "germany50": ("sndlib-germany50.json", ""),
    "topohub-7018": ("caida-2024-08-7018.json", ""),
    "rocketfuel-1221": ("rocketfuel-1221.latencies.intra", ""),
    "rocketfuel-1239": ("rocketfuel-1239.weights.intra", ""),
    "rocketfuel-3257": ("rocketfuel-3257.latencies.intra", ""),
    "rocketfuel-6461": ("rocketfuel-6461.latencies.intra", ""),
    "rocketfuel-2914.r0": ("rocketfuel-2914.r0.cch", ""),
    "rocketfuel-2914": ("rocketfuel-2914.cch", ""),
    "tech-routers-rf": ("tech-routers-rf.mtx", ""),
    "caidaRouterLevel": ("caidaRouterLevel.mtx*", ""),
    "as20graph": ("as20graph.txt", ""),
    "orbis-skitter": ("orbis-skitter.txt", ""),
    "oregon1": ("oregon1_010331.txt*", ""),
    "as-22july06": ("as-22july06.txt", ""),
    "as-caida-2007": ("as-caida20071105.txt*", ""),
    "caida-2012": ("caida-as-rel-20120601.txt*", ""),
    "caida-2025": ("caida-as-rel2-20250901.txt*", ""),
    "cisco, directed": ("g22_out2021_1_1.txt*", "--columns 2,3 --directed"),
    "cisco-small, directed": ("g22_out2021_3_6.txt*", "--columns 2,3 --directed"),
    "cisco-g21, directed": ("g21_edges_4days.csv.txt*", "--columns 2,3 --directed"),
    "lbnl-window, directed": ("20041216-pairs.csv*", "--directed"),
    "lbnl-all, directed": ("all-pairs.csv*", "--directed"),
    "p2p-Gnutella31": ("p2p-Gnutella31.txt*", ""),
    "power": ("power.txt", ""),
    "karate": ("karate.txt", ""),
    "football": ("football.gml", ""),
    "polbooks": ("polbooks.gml", ""),
    "polblogs, directed": ("polblogs.gml", ""),
    "email-Eu-core": ("email-Eu-core.txt*", ""),
    "email-Enron": ("email-Enron.txt*", ""),
    "ca-CondMat": ("ca-CondMat.txt*", ""),
    "ca-HepPh": ("ca-HepPh.txt*", ""),
    "cit-HepPh": ("cit-HepPh.txt*", ""),
    "soc-Epinions1": ("soc-Epinions1.txt*", ""),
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
