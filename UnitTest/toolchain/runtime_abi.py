#!/usr/bin/env python3
"""Holds the runtime's spec against a real CUDA toolkit's headers: each constant, layout and prototype."""

import argparse
import re
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools"))

from runtime_headers import error_codes
from runtime_spec import Declaration, Entry, fields, read_declarations, read_entries, read_errors
from spec import read_functions

HEADERS = "".join(f"#include <{name}.h>\n" for name in ("cuda", "cuda_runtime_api", "library_types"))

# What CUDA 13 has under the same name, in another form than 12.9's.
CHANGED_IN_13 = """
    cudaPointerAttributes cudaDeviceProp cudaResourceDesc cudaResourceViewDesc cudaExternalMemoryHandleDesc
    cudaExternalMemoryBufferDesc cudaExternalMemoryMipmappedArrayDesc cudaExternalSemaphoreHandleDesc cudaDevAttrMax
    CU_DEVICE_ATTRIBUTE_MAX CU_JIT_NUM_OPTIONS cudaMemAdvise cudaMemPrefetchAsync cudaGraphAddDependencies
    cudaGraphRemoveDependencies cudaGraphGetEdges cudaGraphNodeGetDependencies cudaGraphNodeGetDependentNodes
    cudaStreamGetCaptureInfo cudaStreamUpdateCaptureDependencies cuCtxCreate cuMemAdvise cuMemPrefetchAsync
"""


def layout_checks(struct: Declaration) -> list[str]:
    name = struct.names[-1]
    checks = [f"{struct.kind} Our{name} {{ {struct.body} }};", f"CHECK(sizeof(Our{name}) == sizeof({name}));"]
    for field in fields(struct.body):
        checks.append(f"CHECK(offsetof(Our{name}, {field}) == offsetof({name}, {field}));")
        checks.append(f"CHECK(sizeof(Our{name}::{field}) == sizeof({name}::{field}));")
    return checks


def prototype_check(entry: Entry) -> str:
    types = ", ".join(p.type for p in entry.parameters)
    return f"CHECK(std::is_same_v<decltype({entry.name}), {entry.result}({types})>);"


def checks_by_name() -> dict[str, list[str]]:
    declarations = read_declarations()
    constants = [c for d in declarations if d.kind in ("enum", "flags") for c in d.constants]
    constants += [c for section in ("runtime", "driver") for c in error_codes(section, read_errors())]
    checks = {name: [f"CHECK({name} == {value});"] for name, value in constants}
    checks |= {d.names[-1]: layout_checks(d) for d in declarations if d.kind in ("struct", "union")}
    checks |= {
        d.names[0]: [f"CHECK(std::is_same_v<{d.names[0]}, {d.body.replace('%', '')}>);"]
        for d in declarations
        if d.kind == "type"
    }
    return checks | {
        e.name: [prototype_check(e)] for e in read_entries(read_functions()) if e.api in ("cuda", "driver")
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compiler")
    parser.add_argument("folders", nargs="+", help="the toolkit's include folders")
    options = parser.parse_args()
    command = [options.compiler, "-xc++", "-std=c++17", "-w", *(f"-I{folder}" for folder in options.folders), "-"]
    text = subprocess.run([*command, "-E", "-dD"], input=HEADERS, text=True, capture_output=True, check=True).stdout
    known = set(re.findall(r"\w+", text))
    if re.search(r"#define CUDA_VERSION 13\d\d\d", text):
        known -= set(CHANGED_IN_13.split())
    checks = checks_by_name()
    absent = sorted(set(checks) - known)
    print(f"Checking {len(checks) - len(absent)} names. This toolkit lacks or has changed:", *absent)
    source = HEADERS + "#include <type_traits>\n#define CHECK(...) static_assert(__VA_ARGS__, #__VA_ARGS__)\n"
    source += "".join(f"{check}\n" for name in checks if name in known for check in checks[name])
    status = subprocess.run([*command, "-fsyntax-only"], input=source, text=True, check=False).returncode
    return 1 if status != 0 or len(absent) > len(checks) // 20 else 0


if __name__ == "__main__":
    sys.exit(main())
