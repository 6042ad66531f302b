"""Reads the spec of oroc++'s runtime: runtime.txt, cuda_types.txt and runtime_errors.txt in tools/spec/."""

import re
from dataclasses import dataclass, replace

from spec import ROOT, Function, Parameter, hip_spelling, match_line, read_parameter, read_prototype

PREFIXES = {"cuda": "cuda", "driver": "cu", "hip": "hip", "hiprtc": "hip"}
RESULTS = {"cuda": "cudaError_t", "driver": "CUresult", "hip": "hipError_t"}
CUDA_TYPES = {"oroDevice": "int", "oroDeviceProp_t": "cudaDeviceProp", "oroFuncCache_t": "cudaFuncCache"}
CUDA_TYPES |= {"oroPointerAttribute_t": "cudaPointerAttributes"}


@dataclass(frozen=True)
class Target:
    """One of Orochi's functions, or an adapter of the runtime's."""

    name: str
    call: str
    parameters: tuple[Parameter, ...]
    route: str
    result: str = "oroError_t"


@dataclass(frozen=True)
class Entry:
    """A function of one of the APIs. It has a target, a function of NVIDIA's driver, or neither."""

    api: str
    name: str
    parameters: tuple[Parameter, ...]
    result: str
    target: Target | None = None
    arguments: tuple[str, ...] = ()
    native: str = ""


@dataclass(frozen=True)
class Declaration:
    """A line of cuda_types.txt. `relation` is = or ~, and `other` is then Orochi's type."""

    section: str
    kind: str
    names: tuple[str, ...]
    prefix: str
    relation: str
    other: str
    body: str

    @property
    def constants(self) -> list[tuple[str, int]]:
        constants, value = [], -1
        for item in self.body.split():
            name, _, given = item.partition("=")
            value = int(given, 0) if given else value + 1
            constants.append((self.prefix + name, value))
        return constants


@dataclass(frozen=True)
class Error:
    code: int
    runtime_name: str
    driver_name: str
    cuda_text: str
    hip_text: str


def statements(file: str) -> list[tuple[str, str]]:
    """Each line with its section, joined with the indented lines after it."""
    text = re.sub(r"\n +", " ", (ROOT / "tools/spec" / file).read_text("utf-8"))
    section, found = "", []
    for line in text.splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif line and not line.startswith("#"):
            found.append((section, line))
    return found


def listed(section: str) -> set[str]:
    return {word for name, line in statements("runtime.txt") if name == section for word in line.split()}


def fields(body: str) -> list[str]:
    """The names of a struct's own fields."""
    while "{" in body:
        body = re.sub(r"\{[^{}]*\}", "", body)
    return re.findall(r"(\w+)(?:\[\d+\])?[,;]", body)


def cuda_spelling(text: str) -> str:
    return re.sub(r"\boro\w+", lambda name: CUDA_TYPES.get(name[0], "cuda" + name[0][3:]), text)


def read_targets(functions: list[Function]) -> dict[str, Target]:
    targets = {f.name: Target(f.name, "oro" + f.name, f.parameters, f.route, f.result) for f in functions}
    text = re.sub(r",\n +", ", ", (ROOT / "Toolchain/runtime/adapters.h").read_text("utf-8"))
    for prototype in re.findall(r"(?m)^oroError_t (.*);$", text):
        name, parameters, _ = read_prototype(prototype)
        route = targets[name].route if name in targets else "context"
        targets[name] = Target(name, name, tuple(map(read_parameter, parameters)), route)
    return targets


def _derived(api: str, name: str, target: Target) -> Entry:
    spell = hip_spelling if api.startswith("hip") else cuda_spelling
    parameters = tuple(replace(p, type=spell(p.type), default=spell(p.default)) for p in target.parameters)
    return Entry(api, name, parameters, spell(target.result), target, tuple(p.name for p in parameters))


def _entry(api: str, line: str, targets: dict[str, Target]) -> Entry:
    prototype, _, action = line.partition(" | ")
    if "(" not in prototype:
        return _derived(api, prototype, targets[action or prototype.removeprefix(PREFIXES[api])])
    name, declared, result = read_prototype(prototype)
    entry = Entry(api, name, tuple(map(read_parameter, declared)), result or RESULTS[api])
    if action == "own" or action.startswith("nvidia "):
        return replace(entry, native=action.partition(" ")[2])
    target, arguments = match_line(r"(\w+)(?:\((.*)\))?", action or name.removeprefix(PREFIXES[api]))
    given = arguments.split(", ") if arguments else [p.name for p in entry.parameters]
    return replace(entry, target=targets[target], arguments=tuple(given))


def read_entries(functions: list[Function]) -> list[Entry]:
    targets = read_targets(functions)
    entries: dict[str, Entry] = {}
    left_out = listed("not in hip")
    for function in functions:
        if function.route not in ("own", "program", "link") and function.name not in left_out:
            entries["hip" + function.name] = _derived("hip", "hip" + function.name, targets[function.name])
    for api, line in statements("runtime.txt"):
        if api in PREFIXES:
            for part in [line] if "(" in line or "|" in line else line.split():
                entry = _entry(api, part, targets)
                entries[entry.name] = entry
    return list(entries.values())


def read_declarations() -> list[Declaration]:
    pattern = r"(\w+) ?([\w ]*?)(?: ?\((\w*)\))?(?: ([=~]) (\w+))?: (.*)"
    rows = ((section, match_line(pattern, line)) for section, line in statements("cuda_types.txt"))
    return [Declaration(section, kind, tuple(names.split()), *rest) for section, (kind, names, *rest) in rows]


def read_errors() -> list[Error]:
    errors = [Error(0, "cudaSuccess", "CUDA_SUCCESS", "no error", "no error")]
    for _, line in statements("runtime_errors.txt"):
        code, runtime, driver, *texts = line.split(" | ")
        names = ("" if name == "-" else a + name for a, name in (("cudaError", runtime), ("CUDA_ERROR_", driver)))
        errors.append(Error(int(code), next(names), next(names), texts[0], texts[-1]))
    return errors
