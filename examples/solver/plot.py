"""Draws a solved truss as a PNG: blue members are idle, orange ones are at their limit, and red ones are past it."""

import struct
import zlib

WIDTH, HEIGHT, MARGIN = 720, 200, 24
IDLE, FULL, OVERLOADED = (40, 90, 200), (245, 160, 20), (210, 0, 30)


def colour_of(utilisation):
    if utilisation > 1:
        return bytes(OVERLOADED)
    return bytes(round(idle + (full - idle) * utilisation) for idle, full in zip(IDLE, FULL))


def png_of(model, result):
    rows = [bytearray(b"\xff" * 3 * WIDTH) for _ in range(HEIGHT)]
    span, depth = (max(node[axis] for node in model["nodes"]) for axis in (0, 1))
    scale = min((WIDTH - 2 * MARGIN) / span, (HEIGHT - 2 * MARGIN) / depth)
    points = [(MARGIN + x * scale, HEIGHT - MARGIN - y * scale) for x, y in model["nodes"]]
    for (start, end, diameter), member in zip(model["members"], result["members"]):
        (x0, y0), (x1, y1) = points[start], points[end]
        pen = min(max(2, round(diameter * scale)), MARGIN)
        ink = colour_of(member["utilisation"]) * pen
        steps = round(max(abs(x1 - x0), abs(y1 - y0))) + 1
        for step in range(steps + 1):
            left = round(x0 + (x1 - x0) * step / steps - pen / 2)
            top = round(y0 + (y1 - y0) * step / steps - pen / 2)
            for row in rows[top : top + pen]:
                row[3 * left : 3 * (left + pen)] = ink

    header = struct.pack(">IIBBBBB", WIDTH, HEIGHT, 8, 2, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row for row in rows))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
