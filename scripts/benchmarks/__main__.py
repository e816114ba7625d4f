"""Time topoforge beside its peers, and check it against the papers."""

import argparse
import tempfile
from pathlib import Path

from . import (
    annotations,
    crash_tests,
    fidelity,
    fitting,
    formats,
    maps,
    papers,
    privacy,
    shapes,
    sizes,
    speed,
)
from .harness import Bench, MissingData

SECTIONS = {
    "speed": [
        speed.reading,
        speed.exact_distances,
        speed.per_node,
        speed.anf,
        speed.sampling,
        speed.rewiring,
    ],
    "formats": [formats.readers, formats.growth, formats.attributes, formats.small_graphs],
    "shapes": [shapes.internet, shapes.extremes, shapes.classic],
    "fit": [fitting.real_graphs, fitting.nested_models, fitting.challenge, fitting.planted],
    "fidelity": [
        fidelity.beside_peers,
        fidelity.behaviour,
        fidelity.every_graph,
        fidelity.zoo_maps,
        maps.new_graphs,
        fidelity.scaling,
    ],
    "sizes": [
        sizes.next_size,
        sizes.known_families,
        sizes.as_snapshots,
        sizes.grown_backbones,
        sizes.large_sizes,
    ],
    "annotations": [
        maps.zoo_latencies,
        maps.rocketfuel_latencies,
        annotations.relationships,
        annotations.traffic,
        annotations.capacities,
    ],
    "privacy": [
        privacy.private_curve,
        privacy.private_elsewhere,
        privacy.link_recovery,
        privacy.link_membership,
        privacy.private_audit,
        privacy.private_speed,
    ],
    "papers": [papers.hot_likelihood, papers.table_one, papers.shattering_points],
    "shatter": [
        crash_tests.families,
        crash_tests.agreement,
        crash_tests.calibration,
        crash_tests.passing,
        crash_tests.shatter_speed,
        crash_tests.shatter_scaling,
    ],
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument(
        "sections", nargs="*", help=f"any of {', '.join(SECTIONS)}, or of their tables"
    )
    parser.add_argument(
        "--data", type=Path, help="a folder that holds the public graphs at any depth"
    )
    arguments = parser.parse_args()
    tables = {table.__name__: [table] for section in SECTIONS.values() for table in section}
    known = SECTIONS | tables
    if unknown := set(arguments.sections) - set(known):
        parser.error(f"{', '.join(unknown)} is not one of {', '.join(known)}")

    with tempfile.TemporaryDirectory(prefix="topoforge-bench-") as scratch:
        bench = Bench(Path(scratch), arguments.data)
        for name in arguments.sections or SECTIONS:
            for table in known[name]:
                print(f"\n## {table.__doc__}\n", flush=True)
                try:
                    table(bench)
                except MissingData as missing:
                    print(f"Skipped: {missing} is not under --data.")


main()
