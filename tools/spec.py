"""Reads the API spec in tools/spec/, whose files describe their own format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
THREAD_ROUTES = ("context", "wait", "driver", "library")
HANDLE_ROUTES = ("device", "program", "link")
HIP_HEADERS = "".join((ROOT / f"Orochi/abi/hip_{n}.h").read_text("utf-8") for n in ("enums", "types", "flags"))
HANDLE_TYPES = {"oro" + name for name in re.findall(r"typedef [\w ]+\* hip(\w+);", HIP_HEADERS)}
HANDLE_TYPES |= {"oroCtx", "oroProgram", "oroPendingProgram", "oroHostFn_t", "oroStreamCallback_t"}


@dataclass(frozen=True)
class Parameter:
    type: str
    name: str
    may_be_null: bool
    null_while_zero: str
    default: str

    @property
    def is_ordinal(self) -> bool:
        return self.type == "int" and self.name.lower().endswith("ordinal")

    @property
    def is_required(self) -> bool:
        is_handle = self.type in HANDLE_TYPES and self.type != "oroStream_t"
        return ("*" in self.type or is_handle) and not self.may_be_null


@dataclass(frozen=True)
class Function:
    name: str  # without "oro"
    parameters: tuple[Parameter, ...]
    result: str
    route: str
    is_checked: bool
    is_optional: bool
    is_hot: bool
    on_hip: str
    on_cuda: str
    hip_condition: str
    hip_note: str
    section: str
    comment: tuple[str, ...]

    @property
    def signature(self) -> str:
        return ", ".join(f"{p.type} {p.name}" for p in self.parameters)

    @property
    def arguments(self) -> str:
        return ", ".join(p.name for p in self.parameters)


@dataclass(frozen=True)
class Native:
    """A vendor's function. An empty result means the library's usual status code."""

    symbol: str
    parameters: tuple[str, ...]
    result: str = ""


def hip_spelling(text: str) -> str:
    return re.sub(r"\bORO", "HIP", re.sub(r"\boroDevice\b", "int", text)).replace("oro", "hip")


def _lines(file: str) -> Iterator[tuple[str, str]]:
    section = ""
    for line in (ROOT / "tools/spec" / file).read_text(encoding="utf-8-sig").splitlines():
        if line.startswith("["):
            section = line.strip("[] ")
        elif line.strip() and not line.startswith("#"):
            yield section, line.strip()


def match_line(pattern: str, text: str) -> tuple[str, ...]:
    match = re.fullmatch(pattern, text)
    if not match:
        raise SystemExit(f"the spec has a line that cannot be read: {text}")
    return match.groups("")


def read_prototype(text: str) -> tuple[str, list[str], str]:
    name, parameters, result = match_line(r"(\w+)\((.*)\)(?: -> (.+))?", text)
    return name, [p for p in parameters.split(", ") if p], result


def read_parameter(text: str) -> Parameter:
    type_, name, mark, count, default = match_line(r"([^=]+) (\w+)(\?)?(\w+)?(?: = (.+))?", text)
    return Parameter(type_, name, bool(mark) and not count, count, default)


def read_functions() -> list[Function]:
    functions: list[Function] = []
    comment: list[str] = []
    hip_note = ""
    for section, line in _lines("functions.txt"):
        if line.startswith("/ "):
            comment.append(line[2:])
            continue
        if line.startswith("HIP: "):
            hip_note = line[5:]
            continue
        prototype, route, *targets = line.split(" | ")
        route, *marks = route.split(", ")
        if route not in (*THREAD_ROUTES, *HANDLE_ROUTES, "own") or set(marks) - {"checked", "optional", "hot"}:
            raise SystemExit(f"the spec has an unknown route: {line}")
        name, parameters, result = read_prototype(prototype)
        on_hip, on_cuda = (targets[0], targets[-1]) if targets else ("common", "common")
        on_hip, _, hip_condition = on_hip.partition(", ")
        functions.append(
            Function(
                name=name.removeprefix("oro"),
                parameters=tuple(map(read_parameter, parameters)),
                result=result or "oroError_t",
                route=route,
                is_checked="checked" in marks,
                is_optional="optional" in marks,
                is_hot="hot" in marks,
                on_hip=on_hip,
                on_cuda=on_cuda,
                hip_condition=hip_condition,
                hip_note=hip_note,
                section=section,
                comment=tuple(comment),
            )
        )
        comment, hip_note = [], ""
    return functions


def read_natives(functions: list[Function]) -> dict[str, Native]:
    """Every vendor function that is bound. Those that natives.txt omits have their oro function's prototype."""
    natives: dict[str, Native] = {}
    for _, line in _lines("natives.txt"):
        symbol, parameters, result = read_prototype(line)
        natives[symbol] = Native(symbol, tuple(parameters), result)
    for function in functions:
        types = tuple(hip_spelling(p.type) for p in function.parameters)
        if function.route != "own" and function.name not in ("GetDeviceProperties", "CtxGetId", "FuncGetParamInfo"):
            natives.setdefault("hip" + function.name, Native("hip" + function.name, types))
        if function.name == "GetDevicePropertiesR0600":
            natives["hip" + function.name] = Native("hip" + function.name, types)
        if function.on_cuda not in ("adapt", "common"):
            natives.setdefault(function.on_cuda, Native(function.on_cuda, types))
    return dict(sorted(natives.items()))
