// The host device's code is compiled as if for NVIDIA, whose kernels take their parameters as they lie in memory. Its
// IR uses nothing of that target but the address spaces, so it can be moved to the host's processor.
#include "../../HostDevice/image.h"
#include "../../Orochi/platform/text.h"
#include "ir.h"
#include "modules.h"

#include <set>

namespace orochi::toolchain {
namespace {

using ir::Text;

/// The value of `"key"="value"` in a group of attributes.
Text valueOf(Text attributes, Text key) {
    const size_t at = attributes.find(concat('"', key, "\"=\""));
    if (at == Text::npos) return "";
    const Text rest = attributes.substr(at + key.size() + 4);
    return rest.substr(0, rest.find('"'));
}

// A lane's place is its chain of frames, and probes make a large frame hit its fiber's guard page.
constexpr Text kFrameAttributes = R"("disable-tail-calls"="true" "no-jump-tables"="true" "probe-stack"="inline-asm")";

std::string attributesForHost(Text line) {
    std::string attributes(line);
    for (const Text key : {"target-cpu", "target-features", "denormal-fp-math-f32"})
        if (const Text value = valueOf(line, key); !value.empty()) {
            const std::string whole = concat('"', key, "\"=\"", value, '"');
            attributes.replace(attributes.find(whole), whole.size(), key == "target-cpu" ? kFrameAttributes : "");
        }
    return attributes;
}

class Mover {
public:
    Mover(const std::string& module, bool checks) : m_lines(ir::linesOf(module)), m_types(m_lines), m_checks(checks) {
        for (const Text line : m_lines) {
            if (startsWith(line, "attributes ")) m_attributes.emplace(ir::symbolAt(line, line.find('#')), line);
            if (isShared(line) && contains(line, "= external ")) m_dynamicArrays.insert(ir::firstSymbol(line));
            if (ir::definesKernel(line)) m_kernels.emplace(ir::firstSymbol(line), m_kernels.size());
        }
    }

    std::string run() {
        std::string module;
        for (const Text line : m_lines) module.append(moved(line)) += '\n';
        module = ir::withSymbols(module, [&](Text symbol) {
            if (m_dynamicArrays.count(symbol) != 0) return concat('@', host::kDynamicShared);
            const auto kernel = m_kernels.find(symbol);
            return kernel == m_kernels.end() ? "" : concat("@oro.kernel.", kernel->second);
        });
        module += concat(m_entries, "@oroHostEntries = global ptr ", m_lastEntry, '\n');
        for (const Text space : {" addrspace(1)", " addrspace(3)", " addrspace(4)", " addrspace(5)"})
            module = ir::replaced(module, space, "");
        return ir::replaced(module, "addrspacecast ", "bitcast ");
    }

private:
    static bool isShared(Text line) {
        const size_t kind = ir::kindOfVariable(line);
        return kind != Text::npos && contains(line.substr(0, kind), " addrspace(3) ");
    }

    std::string moved(Text line) {
        if (startsWith(line, "target ")) return "";
        if (startsWith(line, "attributes ")) return attributesForHost(line);
        if (isShared(line)) return threadLocal(line);
        if (startsWith(line, "@")) return variable(line);
        if (!startsWith(line, "define ")) return std::string(line);
        // Other threads run during a barrier, which `restrict` would rule out.
        std::string definition = ir::replaced(line, " noalias ", " ");
        if (!ir::definesKernel(line)) return definition;
        addEntry(line);
        return "define internal " + definition.substr(definition.find("void @"));
    }

    // The host writes to __constant__ variables. One of default visibility would get a second label in the assembly.
    static std::string variable(Text line) {
        return ir::replaced(ir::replaced(line, "externally_initialized constant", "externally_initialized global"),
                            " dso_local addrspace", " protected addrspace");
    }

    // The optimiser would take a variable that is never written for zeros, and hide its use from the checks.
    std::string threadLocal(Text line) const {
        const Text symbol = ir::firstSymbol(line);
        if (m_dynamicArrays.count(symbol) != 0) return "";
        const Text linkage = symbol.substr(1) == host::kDynamicShared ? "" : m_checks ? "hidden " : "internal ";
        return concat(symbol, " = ", linkage, "thread_local ",
                      ir::replaced(line.substr(ir::kindOfVariable(line)), " undef", " zeroinitializer"));
    }

    // The function that runs a block gets the kernel's name, and the kernel is inlined into its loop.
    void addEntry(Text definition) {
        const Text symbol = ir::firstSymbol(definition);
        const size_t number = m_kernels[symbol];
        const std::vector<ir::Parameter> parameters = m_types.parametersOf(definition);
        std::string loads, arguments, places, kinds;
        for (const ir::Parameter& p : parameters) {
            const std::string value = concat("%value", kinds.size()), address = concat("%at", kinds.size());
            loads += concat("  ", address, " = getelementptr i8, ptr %arguments, i64 ", p.offset, '\n');
            arguments += arguments.empty() ? "" : ", ";
            if (p.isInMemory) {
                loads += concat("  ", value, " = alloca ", p.type, ", align ", p.layout.alignment,
                                "\n  call void @llvm.memcpy.p0.p0.i64(ptr ", value, ", ptr ", address, ", i64 ",
                                p.layout.size, ", i1 false)\n");
                arguments += concat("ptr byval(", p.type, ") align ", p.layout.alignment, ' ', value);
            } else {
                loads += concat("  ", value, " = load ", p.type, ", ptr ", address, ", align 1\n");
                arguments += concat(p.type, ' ', value);
            }
            places += concat("i64 ", p.offset, ", i64 ", p.layout.size, ", ");
            kinds += p.isInMemory || p.layout.size > 8 ? '\0' : p.type == "float" || p.type == "double" ? '\2' : '\1';
        }
        size_t bounds = 1;
        const Text attributes = m_attributes[ir::symbolAt(definition, definition.rfind(" #") + 1)];
        const std::vector<int> extents = numbersIn(valueOf(attributes, "nvvm.maxntid"));
        for (const int extent : extents) bounds *= static_cast<size_t>(extent);
        const std::string entry = concat("@oro.entry.", number);
        m_entries += concat(
            "define internal void @oro.thread.", number, "(ptr %arguments) alwaysinline {\n", loads,
            "  call void @oro.kernel.", number, '(', arguments, ") ", m_checks ? "" : "alwaysinline",
            "\n  ret void\n}\n", "define void ", symbol, "(ptr %block) ",
            "convergent nounwind \"frame-pointer\"=\"all\" ", kFrameAttributes, " {\n",
            extents.empty() ? ""
                            : concat("  call void asm sideeffect \".set .Loro_host_bounds, ", bounds, "\", \"\"()\n"),
            "  call void @oroHostRunBlock(ptr %block, ptr @oro.thread.", number, ")\n  ret void\n}\n");
        const size_t size = parameters.empty() ? 0 : parameters.back().offset + parameters.back().layout.size;
        m_entries += concat(entry, ".name = private constant ", ir::bytesConstant(ir::nameOf(symbol) + '\0'), '\n',
                            entry, ".kinds = private constant ", ir::bytesConstant(kinds + '\0'), '\n', entry,
                            ".places = private constant [", 2 * parameters.size() + 1, " x i64] [", places, "i64 0]\n",
                            entry, ".prototype = private constant i8 0\n");
        m_entries +=
            concat(entry, " = internal constant {ptr, ptr, i64, ptr, ptr, i32, ptr, ptr, ptr} {ptr ", entry,
                   ".name, ptr ", symbol, ", i64 ", size, ", ptr ", symbol, ", ptr ", entry, ".places, i32 ",
                   parameters.size(), ", ptr ", m_lastEntry, ", ptr ", entry, ".kinds, ptr ", entry, ".prototype}\n");
        m_lastEntry = entry;
    }

    const std::vector<Text> m_lines;
    const ir::Types m_types;
    const bool m_checks;
    std::map<Text, Text> m_attributes;
    std::set<Text> m_dynamicArrays;
    std::map<Text, size_t> m_kernels;
    std::string m_entries, m_lastEntry = "null";
};

} // namespace

std::string movedToHostDevice(const std::string& module, bool checks) { return Mover(module, checks).run(); }

} // namespace orochi::toolchain
