#!/usr/bin/env python3
"""Reads layouts, values and prototypes from AMD's headers into UnitTest/abi/hip_facts.gen.h.

Give it the include folders of HIP 5.2, 5.7, 6.4 and 7.2, as in Debian's libamdhip64-dev. It needs clang++.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spec import ROOT, Native, read_functions, read_natives

ABI = ROOT / "Orochi/abi"
VERSIONS = ("5.2", "5.7", "6.4", "7.2")
HEADERS = """#define __HIP_PLATFORM_AMD__
#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>
#if __has_include(<hip/hip_gl_interop.h>)
#include <hip/hip_gl_interop.h>
#endif
"""
PRELUDE = f"""{HEADERS}#include <cstddef>
#include <cstdio>
#include "{ROOT}/UnitTest/abi/call_shape.h"
#if HIP_VERSION_MAJOR < 6
#define hipew5DeviceProp hipDeviceProp_t
#define hipew5MemoryTypeHost hipMemoryTypeHost
#define hipew5MemoryTypeDevice hipMemoryTypeDevice
#define hipew5MemoryTypeArray hipMemoryTypeArray
#define hipew5MemoryTypeUnified hipMemoryTypeUnified
#define hipew5MemoryTypeManaged hipMemoryTypeManaged
#endif
#if HIP_VERSION_MAJOR >= 7
#define hipew7KernelNodeAttrValue hipKernelNodeAttrValue
#endif
int main() {{
"""
Node = dict[str, Any]


def members(record: Node) -> Iterator[str]:
    nested: list[str] = []
    for node in record.get("inner", []):
        if node["kind"] == "RecordDecl":
            nested = list(members(node))
        elif node["kind"] == "FieldDecl" and not node.get("isBitfield"):
            yield node["name"]
            yield from (f"{node['name']}.{member}" for member in nested)
            nested = []


def expressions() -> Iterator[str]:
    """Every size, offset and value that our headers declare."""
    command = ["clang++", "-xc", "-fsyntax-only", "-Xclang", "-ast-dump=json", str(ABI / "hip_versions.h")]
    record: Node | None = None
    for node in json.loads(subprocess.check_output(command))["inner"]:
        if node["kind"] == "EnumDecl":
            yield from (constant["name"] for constant in node["inner"] if constant["kind"] == "EnumConstantDecl")
        elif node["kind"] == "TypedefDecl" and record and re.match("hip|HIP|tex|dim3", node["name"]):
            yield f"sizeof({node['name']})"
            yield from (f"offsetof({node['name']}, {member})" for member in members(record))
        record = node if node["kind"] == "RecordDecl" and node.get("completeDefinition") else None
    yield from re.findall(r"#define (\w+) ", (ABI / "hip_flags.h").read_text())


def evaluate(wanted: list[str], include: str) -> dict[str, int]:
    """The value of each expression that compiles with these headers."""
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder, "facts.cc"), Path(folder, "facts")
        command = ["clang++", "-std=c++17", "-w", "-ferror-limit=0", "-I", include, str(source), "-o", str(program)]
        while True:
            source.write_text(PRELUDE + "".join(f'printf("%lld\\n", (long long)({e}));\n' for e in wanted) + "}\n")
            errors = subprocess.run(command, capture_output=True, text=True, check=False).stderr
            bad = {int(line) - PRELUDE.count("\n") - 1 for line in re.findall(r"facts.cc:(\d+):\d+: error", errors)}
            if not bad:
                break
            wanted = [e for index, e in enumerate(wanted) if index not in bad]
        if errors:
            raise SystemExit(errors)
        return dict(zip(wanted, map(int, subprocess.check_output([program]).split()), strict=True))


def call_shapes(include: str) -> dict[str, int]:
    """What the calling convention sees of each function that these headers declare with C linkage."""
    command = ["clang++", "-xc++", "-w", "-fsyntax-only", "-Xclang", "-ast-dump=json", "-I", include, "-"]
    unit = json.loads(subprocess.check_output(command, input=HEADERS.encode()))
    shapes = {
        node["name"]: f"orochi::test::callShape(std::add_pointer_t<{node['type']['qualType']}>())"
        for block in unit["inner"]
        if block["kind"] == "LinkageSpecDecl"
        for node in block.get("inner", [])
        if node["kind"] == "FunctionDecl" and node["name"].startswith("hip")
    }
    values = evaluate(list(shapes.values()), include)
    return {name: values[shape] for name, shape in shapes.items()}


def inexact_prototypes(natives: list[Native], include: str) -> list[str]:
    checks = {}
    for native in natives:
        result = native.result or ("hiprtcResult" if native.symbol.startswith("hiprtc") else "hipError_t")
        checks[f"sizeof(static_cast<{result} (*)({', '.join(native.parameters)})>(&{native.symbol}))"] = native.symbol
    held = evaluate(list(checks), include)
    return [symbol for check, symbol in checks.items() if check not in held]


def rows(macro: str, names: list[str], versions: list[dict[str, int]]) -> str:
    return "".join(f"{macro}({name}, {', '.join(str(v.get(name, 'kAbsent')) for v in versions)})\n" for name in names)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("include", nargs=len(VERSIONS))
    includes = parser.parse_args().include
    wanted = list(expressions())
    natives = [native for native in read_natives(read_functions()).values() if native.symbol.startswith("hip")]
    (ROOT / "UnitTest/abi/hip_facts.gen.h").write_text(
        f"/* Generated by tools/hip_abi.py from AMD's headers: a fact and its value in {', '.join(VERSIONS)}. */\n"
        "/* clang-format off */\n"
        + rows("HIP_FACT", wanted, [evaluate(wanted, include) for include in includes])
        + rows("HIP_PROTOTYPE", [native.symbol for native in natives], list(map(call_shapes, includes)))
    )
    # Our declarations spell their types as this version does.
    inexact = inexact_prototypes(natives, includes[VERSIONS.index("6.4")])
    for symbol in inexact:
        print(f"{symbol} has another prototype in AMD's headers", file=sys.stderr)
    return 1 if inexact else 0


if __name__ == "__main__":
    sys.exit(main())
