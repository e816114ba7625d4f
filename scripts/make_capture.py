#!/usr/bin/env python3
"""Turn an edge list of numbers on standard input into an Ethernet capture on standard output.

Each edge becomes one empty UDP packet between two addresses in 10.0.0.0/8.
"""

import struct
import sys

FILE_HEADER = struct.pack("<IHHiIII", 0xA1B2C3D4, 2, 4, 0, 0, 65535, 1)
PACKET = struct.Struct("!12xHBxH4xBB2xIIHHH2x")
RECORD_HEADER = struct.pack("<IIII", 0, 0, PACKET.size, PACKET.size)
NETWORK = 10 << 24


def main() -> None:
    write = sys.stdout.buffer.write
    write(FILE_HEADER)
    for line in sys.stdin:
        if not line.startswith("#"):
            source, target = (NETWORK + int(node) for node in line.split()[:2])
            write(RECORD_HEADER + PACKET.pack(0x0800, 0x45, 28, 64, 17, source, target, 9, 9, 8))


main()
