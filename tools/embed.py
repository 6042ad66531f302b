"""Packs source files into string literals. Orochi/support/embedded.cc has the format."""

import re
from collections.abc import Iterable
from pathlib import Path

from output import BANNER, lines

BASE, LENGTH_BIAS = 92, 4
LITERAL_SIZE = 16000  # MSVC takes no more in one piece


def digit(value: int) -> str:
    return chr(ord("#") + value)


def longest_copy(text: str, at: int) -> tuple[int, int]:
    """The length and the distance of the longest earlier text that stands here too."""
    length, distance = LENGTH_BIAS, 0
    while length < LENGTH_BIAS + BASE - 1 and at + length < len(text):
        found = text.rfind(text[at : at + length + 1], max(0, at - BASE * BASE + 1), at)
        if found < 0:
            break
        length, distance = length + 1, at - found
    return length, distance


def pack(text: str) -> str:
    packed, at = [], 0
    while at < len(text):
        length, distance = longest_copy(text, at)
        if distance and longest_copy(text, at + 1)[0] <= length + 1:
            packed.append("`" + digit(length - LENGTH_BIAS) + digit(distance // BASE) + digit(distance % BASE))
            at += length
        else:
            packed.append(text[at] + digit(0) * (text[at] == "`"))
            at += 1
    return "".join(packed)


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
        literals = (f'R"oro({packed[at : at + LITERAL_SIZE]})oro"' for at in range(0, len(packed), LITERAL_SIZE))
        rows.append(f'    {{"{shown}", {" ".join(literals)}}},')
    banner = BANNER.replace("tools/spec/", "the files named below")
    array = f"static const orochi::EmbeddedFile {name}[] = {{\n{lines(rows)}}};\n"
    return f'{banner}#pragma once\n\n#include "{declaration}"\n\n{array}'
