"""Everything that is generated for oroc++'s runtime."""

import re

from runtime_entries import entry_files
from runtime_headers import header_files
from runtime_spec import Entry, read_declarations, read_entries, read_errors
from spec import ROOT, Function, Native

PAGE = "docs/reference/runtime.md"


def page(entries: list[Entry]) -> str:
    """The manual's page, with the counts of functions in its table."""
    counts = {
        "cuda_runtime.h": sum(e.api == "cuda" for e in entries),
        "cuda.h": sum(e.api == "driver" for e in entries),
        "hip/hip_runtime.h": sum(e.api == "hip" for e in entries),
        "hip/hiprtc.h": sum(e.api == "hiprtc" for e in entries),
    }
    text = (ROOT / PAGE).read_text("utf-8")
    return re.sub(r"(?m)^(\| `([\w/.]+)` \|.*\| )\d+ \|$", lambda row: f"{row[1]}{counts[row[2]]} |", text)


def runtime_files(functions: list[Function], natives: dict[str, Native]) -> dict[str, str]:
    entries, declarations, errors = read_entries(functions), read_declarations(), read_errors()
    files = header_files(entries, declarations, errors, natives) | entry_files(entries, declarations, errors)
    return files | {PAGE: page(entries)}
