"""Generates the entry points, their signatures and each vendor's targets. Orochi/core/table.h has the design."""

import re
from collections.abc import Iterable

from output import BANNER, declarations, header, in_namespace, lines
from spec import HANDLE_ROUTES, HANDLE_TYPES, HIP_HEADERS, Function, Native, Parameter

# The letters that Orochi/entry/trace.cc and dispatch.cc read.
BY_ADDRESS = {"float": "f", "dim3": "d", "oroExtent": "x", "oroPitchedPtr": "h"}
BY_ADDRESS |= {"oroIpcEventHandle_t": ".", "oroIpcMemHandle_t": ".", "oroChannelFormatDesc": "."}
LETTERS = {"int": "i", "oroError_t": "e", "orortcResult": "r", "const char*": "s", "oroApi": "n", "oroDevice": "n"}
NARROW = ("unsigned short", "unsigned char")
LETTERS |= dict.fromkeys(("unsigned int", *NARROW, "uint32_t", "oroU32"), "u")
LETTERS |= dict.fromkeys(("size_t", "uint64_t", "unsigned long long"), "z")
LETTERS |= {"oro" + name: "n" for name in re.findall(r"(?s)typedef enum [^}]*\} hip(\w+)", HIP_HEADERS)} | LETTERS
LETTERS |= dict.fromkeys(HANDLE_TYPES | {"oroLaunchArguments", "oroProgramVisitor"}, "p") | BY_ADDRESS
NULL_RULES = {"oroEvent_t": "h", "oroModule_t": "h", "oroFunction_t": "h", "oroCtx": "c", "oroCtx_t": "c"}
NULL_RULES |= {"orortcProgram": "g"}

USING = "using namespace orochi;"  # in each function, so that a unity build sees none of our names
BOUNDARY_END = "ORO_BOUNDARY_END(orochi::failWith)"

HIP_GUARDS = {
    "needs images": "ORO_TRY(requireImages());",
    "relaxed": "const RelaxedCapture relaxed;",
    "allocates": "const auto lock = lockForAllocation();",
    "frees shared": "const auto lock = lockForSharedFree();",
}


def letter(type_: str) -> str:
    if type_ not in LETTERS and not type_.endswith("*"):
        raise SystemExit(f"tools/dispatch.py does not know how {type_} is passed")
    return LETTERS.get(type_, "p")


def describe(function: Function, parameter: Parameter) -> str:
    """A parameter's type, rule and name."""
    pointee = parameter.type[:-1] if parameter.type.endswith("*") else ""
    is_scalar = pointee.endswith("*") or (LETTERS.get(pointee, ".") in "inuzpf" and pointee not in NARROW)
    is_output = is_scalar and parameter.is_required and not parameter.null_while_zero
    rule = "o" if parameter.is_ordinal else NULL_RULES.get(parameter.type, "v") if parameter.is_required else "-"
    if parameter.null_while_zero:
        rule = "0123456789"[[p.name for p in function.parameters].index(parameter.null_while_zero)]
    return (letter(pointee).upper() if is_output else letter(parameter.type)) + rule + parameter.name


def signature(function: Function) -> str:
    described = (describe(function, p) for p in function.parameters)
    return " ".join([f"{letter(function.result)}oro{function.name}", *described])


def has_slot(function: Function) -> bool:
    return not function.is_optional and function.result not in BY_ADDRESS


def erased(name: str) -> str:
    return f"AnyFunction({name})"


def entry_point(function: Function) -> str:
    head = f"{function.result} OROAPI oro{function.name}({function.signature})"
    if function.result in BY_ADDRESS:
        return f"{head} {{ return orochi::common::{function.name}({function.arguments}); }}\n"
    words = [f"Word({'&' * (p.type in BY_ADDRESS)}{p.name})" for p in function.parameters]
    plain = [f"!isDeviceHandle({p.name})" for p in function.parameters if p.is_ordinal]
    for p in (p for p in function.parameters if p.is_required):
        plain.append(f"({p.name} || !{p.null_while_zero})" if p.null_while_zero else f"{p.name} != nullptr")
    call = f"{{Api::{function.name}, {' && '.join(plain) or 'true'}}}"
    before = ""
    if function.is_hot and function.route == "device":
        value = f"dispatchOnDevice({', '.join([call, 'device', *words[:-1]])})"
    elif function.is_hot:
        value = f"dispatch({', '.join([call, *words])})"
    elif function.is_optional or function.route in HANDLE_ROUTES:
        before = f"Word words[] = {{{', '.join(words) or '0'}}}; "
        own = f'"{signature(function)}", {erased("common::" + function.name)}, words, {len(words)}'
        value = f"routeOwn({own})" if function.is_optional else f"route({call}, words)"
    else:
        value = f"Dispatch{len(words)}::to({', '.join([*words, call])})"
    if function.name == "SetDevice":
        before = "if (isDeviceHandle(ordinal)) return oroSelectDevice(ordinal); "
    body = f"{before}return ({function.result}){value};"
    if not function.is_checked and not function.is_hot:
        return f"{head} {{ {USING} {body} }}\n"
    if function.is_checked:
        answer = f"traceAnswer(Api::{function.name}, {{{', '.join(words)}}}, *answer)"
        body = f"if (const auto answer = check::{function.name}({function.arguments})) return {answer}; {body}"
    return f"{'ORO_HOT ' * function.is_hot}{head} ORO_BOUNDARY {{ {USING} {body} }} {BOUNDARY_END}\n"


def entry_points(functions: Iterable[Function], headers: Iterable[str], before: str = "") -> str:
    includes = lines(f'#include "../{name}.h"' for name in (*headers, "core/common.gen", "entry/dispatch"))
    return f"{BANNER}{includes}\n{before}" + "".join(map(entry_point, functions))


def signatures(functions: list[Function]) -> str:
    """Offsets in place of pointers, which would each cost a relocation."""
    own = [f for f in functions if f.route == "own"]
    rows, offset = [], 0
    for f in functions:
        types = [p.type for p in f.parameters]
        handle = types.index("oroDevice") if f.route == "device" else 0
        rows.append(
            f"    {{{offset}, Route::{f.route.title()}, {len(types)}, {own.index(f) if f in own else handle}}},"
        )
        offset += len(signature(f)) + 1
    counts = sorted({len(f.parameters) for f in functions})
    return in_namespace(
        "orochi",
        lines(f"using Dispatch{count} = Dispatch<{', '.join(['Word'] * count)}>;" for count in counts)
        + f"static_assert({counts[-1]} <= kMaxArguments);\n"
        + "static const char kSignatureTexts[] =\n"
        + lines(f'    "{signature(f)}\\0"' for f in functions)
        + "    ;\nstatic const AnyFunction kOwnFunctions[] = {\n"
        + lines(f"    {erased('common::' + f.name)}," for f in own)
        + "};\nstatic constexpr struct { uint16_t text; Route route; uint8_t count, index; } kSignatures[] = {\n"
        + lines(rows)
        + "};\nSignature signatureOf(Api api) {\n"
        + "    const auto& row = kSignatures[size_t(api)];\n"
        + "    const bool isOwn = row.route == Route::Own;\n"
        + "    return {kSignatureTexts + row.text, row.route, row.count, row.index, "
        + "isOwn ? kOwnFunctions[row.index] : nullptr};\n}\n",
    )


def hip_guard(function: Function, symbol: str) -> str:
    """What comes before a call of HIP, for the condition in the spec."""
    condition = function.hip_condition
    version = condition.rpartition(" ")[2].replace(".", ", ")
    if condition.startswith("since "):
        return f'ORO_TRY(requireVersion("{symbol}", {version}));'
    if condition.startswith("captured since "):
        return f'if (isBefore({version})) ORO_TRY(refuseInCapture("{symbol}", stream));'
    if condition.startswith("unless "):
        first = function.parameters[0]
        return f"if (!{first.name if condition == 'unless null' else first.null_while_zero}) return oroSuccess;"
    return HIP_GUARDS[condition] if condition else ""


def forward(function: Function, callee: str, native: Native | None) -> str:
    """A function of ours that takes words, for a target that cannot be called with them as it is."""
    by_address = [p for p in function.parameters if p.type in BY_ADDRESS]
    parameters = (f"const {p.type}& {p.name}" if p in by_address else f"{p.type} {p.name}" for p in function.parameters)
    arguments, guard = function.arguments, ""
    if native:
        macro, name = re.findall(r"(hiprtc|hip|nvrtc|cu)(\w+)", native.symbol)[0]
        callee = f"ORO_{macro.upper()}({name})"
        guard = hip_guard(function, native.symbol) if macro == "hip" else ""
        arguments = ", ".join(
            f"static_cast<{wanted}>({p.name})" if wanted == "unsigned char" != p.type else p.name
            for p, wanted in zip(function.parameters, native.parameters, strict=True)
        )
    head = f"static {function.result} forward{function.name}({', '.join(parameters)})"
    return f"{head} {{ {guard}{' ' * bool(guard)}return {callee}({arguments}); }}\n"


def is_direct(function: Function, native: Native) -> bool:
    """Whether the vendor's function takes the very words that ours was given."""
    types = [p.type for p in function.parameters]
    if native.symbol.startswith(("hiprtc", "nvrtc")) or function.result != "oroError_t":
        return False
    if native.symbol.startswith("hip") and (function.hip_condition or "oroStream_t" in types):
        return False
    return "unsigned char" not in set(native.parameters) - set(types) and not set(types) & set(BY_ADDRESS)


def targets(vendor: str, functions: list[Function], natives: dict[str, Native]) -> str:
    prefix, struct = ("hip", "&hipewRuntime, hipewRuntimeNames") if vendor == "hip" else ("cu", "&driver, kDriverNames")
    members = [symbol for symbol in natives if re.match(prefix + "[A-Z]", symbol)]
    forwards = ""
    ours: list[str] = []
    indexes: list[str] = []
    for f in (f for f in functions if f.route != "own"):
        target = f.on_hip if vendor == "hip" else f.on_cuda
        native = natives.get(target)
        if native and is_direct(f, native):
            indexes.append(f"    ~{members.index(target)}, // {target}")
            continue
        callee = ("common::" if target == "common" else "") + f.name
        if native or any(p.type in BY_ADDRESS for p in f.parameters):
            forwards += forward(f, callee, native)
            callee = "forward" + f.name
        indexes.append(f"    {len(ours)}, // {callee}")
        ours.append(f"    {erased(callee)},")
    body = f"{forwards}static const AnyFunction kOurs[] = {{\n{lines(ours)}}};\n"
    body += f"static constexpr int16_t kIndexes[] = {{\n{lines(indexes)}}};\n"
    body += f"const Targets kTargets = {{kIndexes, kOurs, {struct}}};\n"
    return f'{BANNER}#include "../core/common.gen.h"\n#include "backend.h"\n\n' + in_namespace(
        f"orochi::{vendor}", body
    )


def dispatch_files(functions: list[Function], natives: dict[str, Native]) -> dict[str, str]:
    # The vendors' functions come first, so that their targets need no rows for the others.
    slots = sorted(filter(has_slot, functions), key=lambda f: f.route == "own")
    api = f"enum class Api : uint16_t {{\n{lines(f'    {f.name},' for f in slots)}}};\n"
    api += f"constexpr size_t kApiCount = {len(slots)};\n"
    thin = (f for f in functions if not f.is_optional)
    files = {
        "Orochi/core/api.gen.h": header("#include <cstddef>\n#include <cstdint>\n\n" + in_namespace("orochi", api)),
        "Orochi/entry/entry.gen.cc": entry_points(thin, ["core/checks.gen"], signatures(slots)),
        "Orochi/utils/entry.gen.cc": entry_points((f for f in functions if f.is_optional), []),
    }
    for vendor in ("hip", "cuda"):
        adapted = (f for f in slots if (f.on_hip if vendor == "hip" else f.on_cuda) == "adapt")
        files[f"Orochi/{vendor}/adapters.gen.h"] = declarations(f"orochi::{vendor}", "../Orochi.h", adapted)
        files[f"Orochi/{vendor}/table.gen.cc"] = targets(vendor, slots, natives)
    return files
