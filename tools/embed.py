"""Packs source files into string literals. Orochi/support/embedded.cc has the format."""

import re
from collections.abc import Iterable
from pathlib import Path

from output import BANNER, lines

BASE, SHORTEST, LENGTHS = 255, 3, 8
LONGEST = SHORTEST + LENGTHS - 1 + BASE - 1
FARTHEST = 128 * BASE // LENGTHS
ESCAPES = {"\n": '\\n"\n"', '"': '\\"', "\\": "\\\\", "?": "\\?"}


def longest_copy(text: str, at: int) -> tuple[int, int]:
    """The length and the distance of the longest earlier text that stands here too."""
    length, distance = SHORTEST - 1, 0
    while length < LONGEST and at + length < len(text):
        found = text.rfind(text[at : at + length + 1], max(0, at - FARTHEST), at)
        if found < 0:
            break
        length, distance = length + 1, at - found
    return length, distance


def copy_of(length: int, distance: int) -> str:
    short = min(length - SHORTEST, LENGTHS - 1)
    high, low = divmod((distance - 1) * LENGTHS + short, BASE)
    rest = chr(1 + length - SHORTEST - short) if short == LENGTHS - 1 else ""
    return chr(128 + high) + chr(1 + low) + rest


def pack(text: str) -> str:
    packed, at = [], 0
    while at < len(text):
        length, distance = longest_copy(text, at)
        is_copied = distance and longest_copy(text, at + 1)[0] <= length
        packed.append(copy_of(length, distance) if is_copied else text[at])
        at += length if is_copied else 1
    return "".join(packed)


def literal(packed: str) -> str:
    return '"' + "".join(ESCAPES.get(c, c if " " <= c <= "~" else f"\\{ord(c):03o}") for c in packed) + '"'


def without_layout(text: str) -> str:
    """Drops comments and indentation, and keeps each line's number. A comment after a quote stays."""
    text = re.sub(r'(?m)^([^"\n]*?) *//.*', r"\1", text)
    return re.sub(r"(?m)^ +| +(?= \\$)", "", text)


def embedded(name: str, paths: Iterable[Path], folder: Path, declaration: str) -> str:
    """An array of EmbeddedFile. Each file is packed alone, so an edit changes only its own rows."""
    rows = []
    for path in sorted(paths):
        packed = pack(without_layout(path.read_text("ascii")))
        shown = path.relative_to(folder).as_posix() if folder in path.parents else path.name
        rows.append(f'    {{"{shown}", {literal(packed)}}},')
    banner = BANNER.replace("tools/spec/", "the files named below")
    array = f"static const orochi::EmbeddedFile {name}[] = {{\n{lines(rows)}}};\n"
    return f'{banner}#pragma once\n\n#include "{declaration}"\n\n{array}'
