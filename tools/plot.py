#!/usr/bin/env python3
"""Draws OroBench's JSON as an SVG: CUB's time over ours, for uniform data. Usage: plot.py RESULTS > PLOT"""

import json
import math
import sys
from collections import defaultdict
from html import escape
from pathlib import Path

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#999999", "#cc79a7", "#e69f00", "#56b4e9")


def x_of(count: float) -> float:
    return round(50 + (math.log2(count) - 10) * 30, 1)


def y_of(ratio: float) -> float:
    return round(290 - math.log2(min(max(ratio, 0.8), 4.0)) * 125, 1)


def label(x: float, y: float, text: str, anchor: str = "middle", colour: str = "#333") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{escape(text)}</text>'


def main() -> None:
    report = json.loads(Path(sys.argv[1]).read_text("utf-8-sig"))
    curves: dict[str, list[str]] = defaultdict(list)
    for result in report["results"]:
        if result["peer"] == "CUB" and result["case"].endswith("/uniform"):
            curves[result["case"].split("/")[0]].append(f"{x_of(result['count'])},{y_of(result['peerOverOurs'])}")
    parts = ['<rect width="700" height="375" fill="white"/>', label(350, 20, "CUB's time over ours")]
    for ratio in (0.8, 1.0, 1.2, 1.5, 2.0, 3.0, 4.0):
        parts.append(f'<path d="M50 {y_of(ratio)}H590" stroke="{"#333" if ratio == 1 else "#ddd"}"/>')
        parts.append(label(42, y_of(ratio) + 4, f"{ratio:.1f}", "end"))
    parts += [label(x_of(2**power), 348, f"2^{power}") for power in range(10, 29, 2)]
    parts.append(label(320, 367, f"items; {report['system']}"))
    for row, ((name, points), colour) in enumerate(zip(curves.items(), COLOURS, strict=False)):
        parts.append(f'<polyline points="{" ".join(points)}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts.append(label(605, 60 + 20 * row, name, "start", colour))
    print('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 700 375" font-family="sans-serif" font-size="12">')
    print("\n".join(parts) + "\n</svg>")


if __name__ == "__main__":
    main()
