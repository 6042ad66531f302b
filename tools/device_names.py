"""Makes the index of built-in names, by preprocessing each header of Orochi/device for each target."""

import re
import subprocess
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from spec import ROOT

DEVICE = ROOT / "Orochi/device"
NVIDIA, AMD, HOST = 1, 2, 4
OWNABLE = 8  # nvcc lacks it or needs an include for it, so a kernel may have its own
NVRTC = "__CUDACC_RTC__ __CUDACC_VER_MINOR__=0 __CUDA_ARCH__=900"
CONFIGURATIONS = [
    (NVIDIA | OWNABLE, f"{NVRTC} __ORO_CUDA __CUDACC_VER_MAJOR__=13"),
    (NVIDIA, f"{NVRTC} __ORO_HIP __CUDACC_VER_MAJOR__=12"),
    (AMD, "__clang__ __FLT16_MAX__"),
    (HOST, "__ORO_HOST_DEVICE__"),
]

# What a source sees of these depends on whether it includes them.
NOT_INDEXED = {"include/cuda.h", "include/hip/hip_runtime.h", "include/cub/cub.h", "std/host_only.h"}

# These only serve other headers.
PARTS = (
    "atomic_update",
    "complex_functions",
    "directed",
    "hip_vectors",
    "lanes",
    "special_values",
    "texture_references",
)
HELPERS = {f"intrinsics/{name}.h" for name in PARTS} | {"include/cooperative_groups/functional.h"}

# Words that need a header without being declared in it.
ELEMENTS = ["char", "short", "int", "long", "longlong"]
INTEGERS = [f"{make}{sign}{t}{n}" for make in ("", "make_") for sign in ("", "u") for t in ELEMENTS for n in "1234"]
FLOATS = [f"{make}{t}{n}" for make in ("", "make_") for t in ("float", "double") for n in "1234"]
NEEDS = {
    ("intrinsics/vector_operators.h", NVIDIA | AMD | HOST): [*FLOATS, "__half22float2", "__bfloat1622float2"],
    ("intrinsics/vector_integer_operators.h", NVIDIA | AMD | HOST): INTEGERS,
    ("intrinsics/ptx.h", AMD | HOST): ["asm", "__asm", "__asm__"],
    ("std/new.h", AMD | HOST): ["new", "delete"],
    ("workarounds/alignas_after_shared.h", AMD | HOST): ["alignas"],
}

NO_NAMES = {"alignas", "decltype", "__attribute__", "sizeof", "static_assert", "noexcept", "enum", "_Pragma"}
SCOPES = {(): "", ("std",): "std::", ("__oro::ptx",): "ptx::"}


def preprocess(header: str, macros: str) -> str:
    command = [
        "cpp",
        "-xc++",
        "-std=c++20",
        "-undef",
        "-nostdinc",
        "-dD",
        "-w",
        "-DORO_WAVE_SIZE=32",
        "-D__ORO_INDEXING",
        "-DORO_HOST_LIBM(result,name,parameters)=result name parameters;",
    ]
    command += ["-D" + macro for macro in macros.split()]
    text = subprocess.run([*command, header], cwd=DEVICE, check=True, capture_output=True, text=True).stdout
    return text[text.index(f'# 1 "{header}"') :]


def name_in(head: list[str]) -> Iterator[tuple[str, str]]:
    """What one declaration declares, with its kind. Brackets are empty in `head`."""
    if head[:3] == ["using", ":", ":"]:
        yield from ((word, "Function") for word in head[1:] if word.isidentifier())
        return
    angles, is_value = 0, False
    for before, word, after in zip(["", *head], head, [*head[1:], ";"], strict=False):
        angles += (word == "<") - (word == ">")
        if word == "operator" or (angles == 0 and word == ":"):
            return
        is_value = angles == 0 and word == "=" or is_value and word != ","
        if (
            angles != 0
            or is_value
            or not word.isidentifier()
            or word in NO_NAMES
            or after not in ("(", ";", ",", "=", ":")
        ):
            continue
        if after == ":" and before not in ("struct", "class", "enum", ")"):
            continue
        yield word, "Function" if after == "(" else "Other"
        if after == "(":
            return


def declared_in(text: str) -> dict[str, str]:
    names: dict[str, str] = {}
    for keyword, name in re.findall(r"^#(define|undef) (\w+)", text, flags=re.M):
        names.pop(name, None)
        if keyword == "define":
            names[name] = "Macro"
    scopes: list[str] = []
    head: list[str] = []
    parentheses = 0
    code = re.sub(r"^#.*|\b__oro::(?!ptx)|\b__(?:device|host|forceinline)__\b", "", text, flags=re.M)
    for token in re.findall(r'"(?:\\.|[^"\\])*"|\'(?:\\.|[^\'\\])*\'|[!=<>]=|\w+|\S', code):
        parentheses -= token == ")"
        prefix = SCOPES.get(tuple(filter(None, scopes)))
        if parentheses == 0 and token in ("{", ";", "}"):
            for name, kind in name_in(head) if prefix is not None else ():
                if kind == "Function" or f"{prefix}{name}" not in names:
                    names[f"{prefix}{name}"] = kind
            is_open = head[:1] == ["extern"] and len(head) == 2 or head[:1] == ["enum"] and "class" not in head
            if token == "{":
                scopes.append("".join(head[1:]) if head[:1] == ["namespace"] else "" if is_open else "body")
            elif token == "}":
                scopes.pop()
            head = []
        elif parentheses == 0:
            head.append(token)
        parentheses += token == "("
    return {n: kind for n, kind in names.items() if not re.match(r"(std::)?(__oro|__ORO|__ockl)|ptx::[A-Z]", n)}


def weight(text: str) -> int:
    """A header weighs more than any that it includes."""
    files = set(re.findall(r'^# 1 "(.*?)"', text, flags=re.M))
    return len(files) + text.count("\n#define") + len(re.sub(r"^#.*|\s", "", text, flags=re.M))


def index() -> str:
    folders = ("intrinsics", "include", "std")
    paths = (path.relative_to(DEVICE).as_posix() for folder in folders for path in (DEVICE / folder).rglob("*.h"))
    headers = sorted(set(paths) - NOT_INDEXED - HELPERS)
    found: dict[tuple[str, str, str], int] = defaultdict(int)
    for flags, macros in CONFIGURATIONS:
        with ThreadPoolExecutor() as pool:
            texts = list(pool.map(preprocess, headers, [macros] * len(headers)))
        # The lightest header with a name is the one that declares it.
        owners: dict[str, tuple[str, str]] = {}
        for text, header in sorted(zip(texts, headers, strict=True), key=lambda pair: weight(pair[0])):
            for name, kind in declared_in(text).items():
                owners.setdefault(name, (header, kind))
        for name, (header, kind) in owners.items():
            found[header, kind, name] |= flags
    # nvrtc has these by itself, and the header of a type only overloads them.
    intrinsics = {name for header, _, name in found if header.startswith("intrinsics/")}
    found = {key: flags for key, flags in found.items() if key[0].startswith("intrinsics/") or key[2] not in intrinsics}
    ownable = {name for (_, _, name), flags in found.items() if flags & OWNABLE}
    rows: dict[tuple[str, str, int], list[str]] = defaultdict(list)
    for (header, kind, name), flags in sorted(found.items()):
        rows[header, kind, flags & ~OWNABLE | (OWNABLE if name in ownable else 0)].append(name)
    rows.update({(header, "Keyword", flags): names for (header, flags), names in NEEDS.items()})
    text = ""
    for (header, kind, flags), names in rows.items():
        listed = "\n     ".join(f'"{line} "' for line in textwrap.wrap(" ".join(names), 112))
        text += f'    {{"{header}", NameKind::{kind}, {flags},\n     {listed}}},\n'
    return f"#pragma once\n\nconstexpr IndexRow kIndexRows[] = {{\n{text}}};\n"
