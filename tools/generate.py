#!/usr/bin/env python3
"""Writes the generated sources from tools/spec/. With --check, lists stale files instead and fails."""

import argparse
import os
import re
import sys
from hashlib import sha256
from pathlib import Path

from blas import blas_files
from device_names import index as name_index
from dispatch import dispatch_files
from embed import embedded
from library_headers import library_header_files
from library_reference import page as library_page
from output import BANNER, declarations, header, in_namespace, lines
from runtime import runtime_files
from spec import HIP_HEADERS, ROOT, Function, Native, read_functions, read_natives

HIP_FACTS = (ROOT / "UnitTest/abi/hip_facts.gen.h").read_text()
HIP_PROTOTYPES = {name: (a, b) for name, a, b in re.findall(r"HIP_PROTOTYPE\((\w+), (\w+), (\w+)", HIP_FACTS)}

# Names that AMD's Orochi gives to something else; OrochiTypes.h declares them.
NOT_ALIASED = {"hipEventDefault", "hipEventBlockingSync", "hipEventDisableTiming", "hipEventInterprocess"}
NOT_ALIASED |= {"hipMemAttachGlobal", "hipMemAttachHost", "hipMemAttachSingle"}
CUDA_HANDLES = {"oroTextureObject_t": "unsigned long long", "oroSurfaceObject_t": "unsigned long long"}
CUDA_HANDLES |= {"oroMipmappedArray_t": "struct cudaMipmappedArray*"}


def oro_spelling(name: str) -> str:
    return {"hip": "oro", "HIP": "ORO"}[name[:3]] + name[3:]


def aliases() -> str:
    types = re.findall(r"typedef (?:enum|struct|union) (\w+) (?:HIPEW_INT )?\{", HIP_HEADERS)
    tags = dict.fromkeys(name for name in types if name[:3].lower() == "hip")
    names = re.findall(
        r"^(?:typedef [^{(\n]*[ *]|\} |\} \w+, |typedef void \(\*)((?:hip|HIP)\w+)[;,)]", HIP_HEADERS, re.M
    )
    names += re.findall(r"^\} \w+, (\w+);", HIP_HEADERS, re.M)
    kinds = dict((tag, kind) for kind, tag in re.findall(r"typedef (enum|struct|union) (\w+)", HIP_HEADERS))
    typedefs = {oro_spelling(tag): f"{kinds[tag]} {tag}" for tag in tags} | {oro_spelling(n): n for n in names}
    typedefs |= {oro[:-2]: oro for oro in typedefs if oro.endswith("_t") and oro[:-2] not in (*typedefs, "oroCtx")}
    constants = re.findall(r"^(?:    |#define )((?:hip|HIP(?!EW))\w+) [=0-9(]", HIP_HEADERS, re.M)
    return header(
        "/* An oro name for each of HIP's types and constants. */\n\n"
        + lines(f"typedef {hip} {oro};" for oro, hip in typedefs.items())
        + "\n"
        + lines(f"#define {oro_spelling(name)} {name}" for name in constants if name not in NOT_ALIASED)
    )


def own_names() -> str:
    """HIP's declarations under oro names alone. Handles keep their tags, so they are the same types as HIP's."""
    text = re.sub(r"(?s)#ifndef __VECTOR_TYPES_H__.*?\} dim3;\n#endif\n", "", HIP_HEADERS)
    text = re.sub(r"(?s)typedef struct textureReference \{.*?\} textureReference;", "struct textureReference;", text)
    text = re.sub(r"(?m)^(#\w+ HIPEW_\w+_H|#include \".*|/\* .*\*/)\n|\n#endif\n(?=/\* HIP 6's|\Z)", "", text)
    text = re.sub(rf"(?m)^#define ({'|'.join(sorted(NOT_ALIASED))}) .*\n", "", text)
    handle_tags = "|".join(sorted(set(re.findall(r"struct (hip\w+)\* hip\w+;", text))))
    text = re.sub(
        rf"\b(?!({handle_tags})\*|HIPEW|hipReserved)(hip|HIP)(?=\w)", lambda match: oro_spelling(match[2]), text
    )
    # Kernels that nvcc compiles pass these to CUDA's functions.
    for name, cuda_type in CUDA_HANDLES.items():
        on_cuda = f"#ifdef __CUDACC__\ntypedef {cuda_type} {name};\n#else\n\\1\n#endif"
        text = re.sub(rf"(?m)^(typedef .* {name};)$", on_cuda, text)
    short_names = re.findall(r"(?m)^typedef oro\w+_t \w+;$", aliases())
    return header("/* The C API's types and constants, with none of HIP's names. */\n" + text + lines(short_names))


def prototypes(functions: list[Function]) -> str:
    text, section = "", ""
    for function in functions:
        if function.section != section:
            section = function.section
            text += f"\n/* ---- {section} ---- */\n\n"
        comment = "\n * ".join(function.comment) or f"As hip{function.name}."
        declared = (
            f"{p.type} {p.name}" + (f" ORO_DEFAULT({p.default})" if p.default else "") for p in function.parameters
        )
        text += f"/** {comment} */\n"
        text += f"ORO_EXPORT {function.result} OROAPI oro{function.name}({', '.join(declared) or 'void'});\n"
    return header(text.lstrip())


def ordinal_macros(functions: list[Function]) -> str:
    """Ported code numbers the devices of both vendors together. OrochiOrdinals.h has the calls that do more."""
    written = re.findall(r"(?m)^inline oroError_t oro(\w+)\(", (ROOT / "Orochi/OrochiOrdinals.h").read_text())
    wrappers, names = "", list(written)
    for f in functions:
        takes = [p for p in f.parameters if p.is_ordinal or p.type == "oroDevice"]
        gives = [p for p in f.parameters if p.type == "oroDevice*" or (p.type, p.name) == ("int*", "ordinal")]
        if not takes + gives or f.name in (*written, "SetRawDevice"):
            continue
        declared = (f"{p.type} {p.name}" + (f" = {p.default}" if p.default else "") for p in f.parameters)
        call = f"::oro{f.name}({', '.join(f'handleOf({p.name})' if p in takes else p.name for p in f.parameters)})"
        call = f"renumbered({call}, {gives[0].name})" if gives else call
        wrappers += f"inline {f.result} oro{f.name}({', '.join(declared)}) {{ return {call}; }}\n"
        names.append(f.name)
    macros = lines(f"#define oro{name} Oro::detail::ported::oro{name}" for name in names)
    return header(in_namespace("Oro::detail::ported", wrappers) + macros)


def native_list(macro: str, prefix: str, status: str, natives: dict[str, Native]) -> str:
    rows = (
        f"    X({n.result or status}, {n.symbol.removeprefix(prefix)}, ({', '.join(n.parameters) or 'void'}))"
        for n in natives.values()
        if re.match(prefix + "[A-Z]", n.symbol)
    )
    return (
        f'/* X(result, name after "{prefix}", parameters) */\n' + " \\\n".join([f"#define {macro}(X)", *rows]) + "\n\n"
    )


def hip_functions(natives: dict[str, Native]) -> str:
    pointers = (
        f"#define {symbol} hipewCompiler.fn{symbol[6:]}"
        if "hiprtc" in symbol
        else f"#define {symbol} hipewRuntime.fn{symbol[3:]}"
        for symbol in natives
        if symbol.startswith("hip")
    )
    return header(
        native_list("HIPEW_RUNTIME_FUNCTIONS", "hip", "hipError_t", natives)
        + native_list("HIPEW_COMPILER_FUNCTIONS", "hiprtc", "hiprtcResult", natives)
        + "#ifndef HIPEW_NO_FUNCTION_MACROS\n"
        + lines(pointers)
        + "#endif\n"
    )


def checks(functions: list[Function]) -> str:
    body = lines(f"ORO_NOINLINE Answer {f.name}({f.signature});" for f in functions if f.is_checked)
    answer = "/// What the call returns, or nothing if it is the vendor's to answer.\n"
    answer += "using Answer = std::optional<oroError_t>;\n"
    return header('#include "errors.h"\n\n#include <optional>\n\n' + in_namespace("orochi::check", answer + body))


def hip_notes(functions: list[Function]) -> str:
    rows = (f'    {{"hip{f.name}", "{f.hip_note}"}},' for f in functions if f.hip_note and f.on_hip != "common")
    return header(in_namespace("orochi::hip", f"constexpr const char* kNotes[][2] = {{\n{lines(rows)}}};\n"))


def device_headers() -> str:
    """With a digest for the cache's key, so that a hit need not hash them."""
    folder = ROOT / "Orochi/device"
    public = [ROOT / "Orochi/OrochiDevice.h", ROOT / "Orochi/OrochiCollectives.h"]
    own = [path for path in folder.rglob("*.h") if folder / "libraries" not in path.parents]
    text = embedded("kOroDeviceHeaders", [*public, *own], folder, "../support/embedded.h")
    return f'{text}\nstatic const char* const kOroDeviceHeadersDigest = "{sha256(text.encode()).hexdigest()[:32]}";\n'


def aggregate(what: str, file: str, modules: list[Path]) -> dict[str, str]:
    """One translation unit of many modules. Windows comes last, so that its macros reach nothing else."""
    paths = [ROOT / "Orochi/platform/vendored.h", *sorted(modules, key=lambda path: ("win32" in path.name, path))]
    includes = (f'#include "{Path(os.path.relpath(path, (ROOT / file).parent)).as_posix()}"' for path in paths)
    banner = BANNER.replace(" from tools/spec/", "")
    return {file: f"{banner}/* {what}, for projects that list or glob the sources. */\n{lines(includes)}"}


def aggregates() -> dict[str, str]:
    def modules(*folders: str) -> list[Path]:
        return [path for folder in folders for path in (ROOT / "Orochi" / folder).rglob("*.cc")]

    thin = modules("abi", "core", "cuda", "entry", "hip", "loader", "platform", "profile")
    above = modules("compile", "diagnose", "ownership", "support", "utils")
    return (
        aggregate("The C API", "Orochi/Orochi.cpp", thin)
        | aggregate("Compiling and the C++ classes", "Orochi/OrochiUtils.cpp", above)
        | aggregate("The primitives", "ParallelPrimitives/RadixSort.cpp", modules("../ParallelPrimitives"))
    )


def function_list(functions: list[Function]) -> str:
    def required(function: Function) -> str:
        return "".join("r" if p.is_required else "-" for p in function.parameters)

    rows = (f'ORO_FUNCTION(oro{f.name}, "{f.route}", "{f.on_hip}", "{f.on_cuda}", "{required(f)}")' for f in functions)
    legend = "/* The function, its route, its targets, and an r for each parameter that may not be null. */\n"
    return BANNER + legend + lines(rows)


def readme() -> str:
    """The README with the sample that the tests compile as its example."""
    example = (ROOT / "Test/VectorAdd/main.cpp").read_text("utf-8")
    text = (ROOT / "README.md").read_text("utf-8")
    return re.sub(r"(?s)(```cpp\n).*?(```)", lambda match: match[1] + example + match[2], text, count=1)


def hip_limits(function: Function) -> str:
    """The spec's note, after the version that the function needs if that is not the oldest."""
    version = function.hip_condition[6:] if function.hip_condition.startswith("since ") else ""
    in_oldest, in_57 = HIP_PROTOTYPES.get("hip" + function.name, ("", ""))
    if not version and in_oldest == "kAbsent" != in_57 and function.on_hip != "common":
        version = "5.7"
    sentences = [f"it needs HIP {version}" if version else "", function.hip_note]
    return " ".join(f"{text[0].upper()}{text[1:]}." for text in sentences if text)


def support_table(functions: list[Function]) -> str:
    def names(file: str) -> list[str]:
        return [line for line in (ROOT / "tools/spec" / file).read_text("utf-8").splitlines() if line.startswith("oro")]

    def target(name: str) -> str:
        return {"adapt": "translated", "common": "by Orochi"}.get(name, f"`{name}`")

    ran = {"H100": names("ran_on_h100.txt"), "host device": names("ran_on_host.txt")}
    ran["simulated AMD"] = names("ran_on_simulated_amd.txt")
    reasons = dict(line.split(": ", 1) for line in names("not_run.txt"))
    text, section = "", ""
    for function in functions:
        name = "oro" + function.name
        if name not in ran["H100"] and name not in reasons:
            raise SystemExit(f"{name} has not run on the H100: give the reason in tools/spec/not_run.txt")
        if function.section != section:
            section = function.section
            text += f"\n## {section}\n\n| Function | On HIP | Limits on HIP | On CUDA | Has run on |\n{'|---' * 5}|\n"
        places = ", ".join(place for place, listed in ran.items() if name in listed)
        places += "" if name in ran["H100"] else f"{'; ' if places else ''}not on the H100: {reasons[name]}"
        limits = hip_limits(function)
        text += f"| `{name}` | {target(function.on_hip)} | {limits} | {target(function.on_cuda)} | {places} |\n"
    return (
        "# Functions\n\n<!-- Generated by tools/generate.py from tools/spec/. Do not edit. -->\n\n"
        f"Of {len(functions)} functions, {len(ran['H100'])} have succeeded on an H100, {len(ran['host device'])} on "
        f"the host device and {len(ran['simulated AMD'])} with HIP 6.3.3 on the\n"
        "[simulated AMD GPU](../guides/simulated-amd.md), in the conformance suite and the samples. "
        "None has run on a real AMD GPU.\n"
        "A function that succeeds on a target and does nothing there does not count.\n"
        "[The C API](c-api.md) explains the terms. A function with no limit listed works from HIP 5.2, "
        "on Linux and Windows,\nas far as AMD's headers and source tell.\n" + text
    )


def outputs() -> dict[str, str]:
    functions = read_functions()
    natives = read_natives(functions)
    common = (f for f in functions if f.on_hip == "common")
    kernels = (ROOT / "ParallelPrimitives").glob("*/kernels/*.h")
    return {
        "Orochi/OrochiNames.gen.h": aliases(),
        "Orochi/OrochiOwnNames.gen.h": own_names(),
        "Orochi/OrochiFunctions.gen.h": prototypes(functions),
        "Orochi/core/common.gen.h": declarations("orochi::common", "../Orochi.h", common),
        "Orochi/core/checks.gen.h": checks(functions),
        "Orochi/OrochiOrdinals.gen.h": ordinal_macros(functions),
        "Orochi/hip/notes.gen.h": hip_notes(functions),
        **dispatch_files(functions, natives),
        "Orochi/abi/hip_functions.gen.h": hip_functions(natives),
        "Orochi/abi/cuda_functions.gen.h": header(
            native_list("CUEW_DRIVER_FUNCTIONS", "cu", "int", natives)
            + native_list("CUEW_COMPILER_FUNCTIONS", "nvrtc", "int", natives)
        ),
        "Orochi/compile/device_headers.gen.h": device_headers(),
        "Orochi/compile/dialect/name_index.gen.h": BANNER.replace("tools/spec/", "Orochi/device") + name_index(),
        **library_header_files(),
        **blas_files(),
        **aggregates(),
        **runtime_files(functions, natives),
        "UnitTest/dispatch/functions.gen.h": function_list(functions),
        "ParallelPrimitives/common/kernels.gen.h": embedded(
            "kOroKernelFiles", kernels, ROOT / "ParallelPrimitives", "../../Orochi/support/embedded.h"
        ),
        "README.md": readme(),
        "docs/reference/library-functions.md": library_page(),
        "docs/reference/functions.md": support_table(functions),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    stale = {
        path: text
        for path, text in outputs().items()
        if not (ROOT / path).exists() or (ROOT / path).read_text("utf-8") != text
    }
    for path, text in stale.items():
        print(f"{path} is stale: run tools/generate.py" if check else f"wrote {path}")
        if not check:
            (ROOT / path).write_text(text, "utf-8", newline="\n")
    return 1 if check and stale else 0


if __name__ == "__main__":
    sys.exit(main())
