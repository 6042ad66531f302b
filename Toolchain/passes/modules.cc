#include "modules.h"

#include "../../Orochi/platform/text.h"
#include "../abi/device_code.h"
#include "ir.h"

namespace orochi::toolchain {
namespace {

using ir::Text;

constexpr std::pair<Text, Text> kCalls[] = {{"@__hipRegisterFatBinary", "@oroRuntimeRegisterUnit"},
                                            {"@__hipRegisterFunction", "@oroRuntimeRegisterKernel"},
                                            {"@__hipRegisterVar", "@oroRuntimeRegisterVariable"},
                                            {"@__hipRegisterManagedVar", "@oroRuntimeRegisterManaged"},
                                            {"@__hipUnregisterFatBinary", "@oroRuntimeUnregisterUnit"},
                                            {"@hipSetupArgument", "@oroRuntimeAddArgument"},
                                            {"@hipLaunchByPtr", "@oroRuntimeLaunch"}};

/// The linker shows this name to a user who has left out the device link.
std::string linkedCodeOf(const std::string& id) { return "@oroCodeFromDeviceLink_" + id; }

/// clang puts dots into the names of a relocatable file's private symbols, which PTX does not allow.
std::string withoutDots(Text name) {
    std::string text(name);
    for (const Text part : {".intern.", ".static."})
        if (const size_t at = text.find(part); at != Text::npos) text[at] = text[at + part.size() - 1] = '_';
    return text;
}

// Each library launches its own copy of a template's kernel, which its own runtime has loaded.
bool isTemplatesKernel(Text line) {
    const bool isStub = startsWith(line, "define ") && contains(ir::firstSymbol(line), "__device_stub__");
    const bool isHandle =
        startsWith(line, "@") && contains(line, " constant ptr @") && contains(line, "__device_stub__");
    return (isStub || isHandle) && contains(line, " linkonce_odr ") && !contains(line, " hidden ");
}

std::string constantFor(Text symbol, Text linkage, const std::string& bytes) {
    return concat(symbol, " = ", linkage, " constant ", ir::bytesConstant(bytes), ", align ", kImageAlignment);
}

std::string droppedByLinker(const std::string& symbol, const std::string& bytes) {
    return concat(symbol, " = weak hidden constant ", ir::bytesConstant(bytes),
                  ", section \".oro_rdc\", !exclude !{}\n");
}

std::string hostModule(const std::string& module, const std::string& codeSymbol, const std::string& codeDefinition) {
    const std::string renamed = ir::withSymbols(module, [&](Text symbol) {
        for (const auto& [ofClang, ours] : kCalls)
            if (symbol == ofClang) return std::string(ours);
        return startsWith(symbol, "@__hip_fatbin") && symbol != "@__hip_fatbin_wrapper" ? codeSymbol : "";
    });
    std::string result;
    for (const Text line : ir::linesOf(renamed)) {
        const Text symbol = startsWith(line, "@") ? ir::firstSymbol(line) : "";
        if (symbol == codeSymbol)
            result += codeDefinition;
        else if (symbol == "@__hip_fatbin_wrapper") // AMD's tools would take that section for HIP's
            result += line.substr(0, line.find(", section"));
        else if (startsWith(symbol, "@__hip_gpubin_handle") || startsWith(symbol, "@__hip_cuid"))
            result += concat(symbol, " = internal global ptr null");
        else if (symbol == "@llvm.global_ctors") // before every priority that a program may give
            result += ir::replaced(line, "65535, ptr @__hip_module_ctor", "100, ptr @__hip_module_ctor");
        else if (symbol.size() > 1 && isDigit(symbol[1]) &&
                 contains(line, " private unnamed_addr constant ")) // a name that is registered
            result += withoutDots(line);
        else if (isTemplatesKernel(line))
            result += ir::replaced(ir::replaced(line, " dso_local ", " "), " linkonce_odr ", " linkonce_odr hidden ");
        else
            result += line;
        result += '\n';
    }
    return result;
}

// No other module will be linked, and a group would tie a symbol to its name.
std::string withoutComdat(Text line) {
    std::string marked = ir::replaced(line, startsWith(line, "@") ? ", comdat" : " comdat", "\n");
    const size_t at = marked.find('\n');
    if (at == Text::npos) return marked;
    return marked.erase(at, marked[at + 1] == '(' ? ir::symbolAt(marked, at + 2).size() + 3 : 1);
}

// NVIDIA's back end would copy an aligned struct, such as a float4, in halves and past the read-only cache.
std::string asVectorCopy(Text line, size_t& count) {
    constexpr Text kCopy = "  call void @llvm.memcpy.p0.p0.i64(";
    const std::vector<Text> operands =
        startsWith(line, kCopy) ? ir::listAt(line, kCopy.size() - 1) : std::vector<Text>();
    constexpr Text kAligned = "ptr align 16 ";
    if (operands.size() != 4 || !startsWith(operands[0], kAligned) || !startsWith(operands[1], kAligned) ||
        !isAmong(operands[2].substr(4), " 16 32 48 64 ") || operands[3] != "i1 false")
        return std::string(line);
    const std::string value = concat("%oro.copy.", count++),
                      type = concat('<', numbersIn(operands[2]).back() / 4, " x i32> ");
    return concat("  ", value, " = load ", type, ", ptr ", operands[1].substr(kAligned.size()), ", align 16\n  store ",
                  type, value, ", ptr ", operands[0].substr(kAligned.size()), ", align 16");
}

std::string madeInternal(Text definition) {
    Text rest = definition.substr(definition.find(' ') + 1);
    for (const Text word : {"internal ", "private ", "linkonce", "available_externally "})
        if (startsWith(rest, word)) return std::string(definition);
    for (const Text word : {"weak ", "weak_odr ", "dso_local ", "hidden ", "protected "})
        if (startsWith(rest, word)) rest.remove_prefix(word.size());
    return concat("define internal ", rest);
}

} // namespace

std::string withDeviceCode(const std::string& module, const std::string& code) {
    return hostModule(module, "@oroDeviceCode", constantFor("@oroDeviceCode", "internal", code));
}

std::string withRelocatableCode(const std::string& module, const std::string& id, const std::string& unit) {
    return hostModule(module, linkedCodeOf(id), linkedCodeOf(id) + " = external hidden constant i8") +
           droppedByLinker("@oroRelocatableCode_" + id, unit);
}

std::string deviceLinkModule(const std::vector<std::string>& ids, const std::string& code, const std::string& record) {
    if (ids.empty()) return "";
    std::string module = constantFor("@oroDeviceCode", "internal", code) + '\n';
    for (const std::string& id : ids) module += linkedCodeOf(id) + " = hidden alias i8, ptr @oroDeviceCode\n";
    return module + droppedByLinker("@oroDeviceLink_" + ids.front(), record);
}

// clang gives a static variable a longer name once host code uses it, and leaves the old one in earlier kernels.
std::string relocatableDeviceModule(const std::string& module) {
    const std::vector<Text> lines = ir::linesOf(module);
    std::map<std::string, Text> renamed;
    for (const Text line : lines)
        if (const Text symbol = startsWith(line, "@") ? ir::firstSymbol(line) : ""; contains(symbol, ".static."))
            renamed.emplace(
                concat(symbol.substr(0, symbol.find(".static.")), endsWith(symbol, ".managed") ? ".managed" : ""),
                symbol);
    std::string kept;
    for (const Text line : lines)
        if (!startsWith(line, "@") || renamed.count(std::string(ir::firstSymbol(line))) == 0) kept.append(line) += '\n';
    return ir::withSymbols(kept, [&](Text symbol) {
        const auto found = renamed.find(std::string(symbol));
        return std::string(found == renamed.end() ? "" : found->second);
    });
}

std::string finishedDeviceModule(const std::string& module, const compile::Target& target) {
    const std::string renamed = ir::withSymbols(module, [](Text symbol) {
        return withoutDots(endsWith(symbol, ".managed") ? concat(symbol.substr(0, symbol.rfind('.')), "$managed")
                                                        : std::string(symbol));
    });
    std::string result;
    size_t copies = 0;
    for (const Text whole : ir::linesOf(renamed)) {
        if (startsWith(whole, "$")) continue;
        const bool isFunction = startsWith(whole, "define ");
        std::string line = isFunction || startsWith(whole, "@") ? withoutComdat(whole) : std::string(whole);
        if (target.api() == ORO_API_CUDA) line = asVectorCopy(line, copies);
        if (isFunction && !ir::definesKernel(line)) line = madeInternal(line);
        // nvcc aligns dynamic shared memory for any vector, and programs count on it.
        if (target.kind != compile::Target::Kind::Host && startsWith(line, "@") && contains(line, "= external ") &&
            contains(line, " addrspace(3) global [0 x "))
            for (const Text less : {", align 1", ", align 2", ", align 4", ", align 8"})
                if (endsWith(line, less)) line.replace(line.size() - 1, 1, "16");
        // AMD's libraries say this of themselves, and cannot be linked with a module for Windows that says otherwise.
        if (startsWith(line, "!") && endsWith(line, "!\"wchar_size\", i32 2}")) line[line.size() - 2] = '4';
        result.append(line) += '\n';
    }
    return result;
}

} // namespace orochi::toolchain
