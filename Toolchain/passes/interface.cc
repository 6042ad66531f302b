#include "interface.h"

#include "../../Orochi/platform/text.h"
#include "../jobs/plan.h"
#include "ir.h"

#include <cstdlib>
#include <memory>
#include <set>
#include <utility>

#if __has_include(<cxxabi.h>)
#include <cxxabi.h>
#endif

namespace orochi::toolchain {
namespace {

using ir::Text;

std::vector<Text> argumentsOf(Text line, Text function) {
    const size_t at = startsWith(line, " ") ? line.find(function) : Text::npos;
    return at == Text::npos ? std::vector<Text>() : ir::listAt(line, at + function.size() - 1);
}

size_t numberIn(Text argument) { return std::stoull(std::string(argument.substr(argument.rfind(' ') + 1))); }

std::string shown(const std::string& symbol) {
#if __has_include(<cxxabi.h>)
    const std::unique_ptr<char, void (*)(void*)> name(
        startsWith(symbol, "_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr) : nullptr, std::free);
    if (name) return name.get();
#endif
    return symbol;
}

std::string differenceOf(const std::vector<Interface::Place>& host, const std::vector<Interface::Place>& device) {
    if (host.size() != device.size())
        return concat("has ", host.size(), " parameters on the host, and ", device.size());
    for (size_t i = 0; i < host.size(); ++i) {
        if (host[i].size != device[i].size)
            return concat("has a parameter ", i + 1, " of ", host[i].size, " bytes on the host, and of ",
                          device[i].size);
        if (host[i].offset != device[i].offset)
            return concat("has its parameter ", i + 1, " aligned in one way on the host, and in another");
    }
    return "";
}

} // namespace

Interface registeredByHost(const std::string& module) {
    const std::vector<Text> lines = ir::linesOf(module);
    std::map<Text, Text> constants;
    std::map<Text, std::vector<Interface::Place>> stubs;
    std::vector<Interface::Place> places;
    const ir::Types types(lines);
    std::set<Text> withLongDouble;
    bool isInStub = false, stubHasLongDouble = false;
    for (const Text line : lines) {
        if (startsWith(line, "define "))
            isInStub = contains(ir::firstSymbol(line), "__device_stub__"), stubHasLongDouble = false;
        for (const Text start : {" = alloca ", " byval("})
            for (size_t at = 0; isInStub && (at = line.find(start, at)) != Text::npos;) {
                Text type = line.substr(at += start.size());
                stubHasLongDouble |= types.read(type).hasLongDouble;
            }
        if (ir::kindOfVariable(line) != Text::npos) constants.emplace(ir::firstSymbol(line), line);
        if (const auto arguments = argumentsOf(line, "@hipSetupArgument("); !arguments.empty())
            places.push_back({numberIn(arguments[2]), numberIn(arguments[1])});
        if (const auto arguments = argumentsOf(line, "@hipLaunchByPtr("); !arguments.empty()) {
            stubs[ir::firstSymbol(arguments[0])] = std::exchange(places, {});
            if (stubHasLongDouble) withLongDouble.insert(ir::firstSymbol(arguments[0]));
        }
    }
    const auto stringOf = [&](Text argument) {
        const Text line = constants.at(ir::firstSymbol(argument));
        std::string name = ir::nameOf(ir::symbolAt(line, line.find(" c\"") + 1));
        name.pop_back();
        return name;
    };
    Interface host;
    for (const Text line : lines) {
        if (const auto arguments = argumentsOf(line, "@__hipRegisterFunction("); !arguments.empty()) {
            const std::string name = stringOf(arguments[3]);
            host.kernels[name] = stubs[ir::firstSymbol(arguments[1])];
            if (withLongDouble.count(ir::firstSymbol(arguments[1])) != 0 || contains(shown(name), "long double*") ||
                contains(shown(name), "long double const*"))
                host.withLongDouble.push_back(name);
        }
        if (const auto arguments = argumentsOf(line, "@__hipRegisterVar("); !arguments.empty())
            host.variableSizes[stringOf(arguments[3])] = numberIn(arguments[5]);
        if (const auto arguments = argumentsOf(line, "@__hipRegisterManagedVar("); !arguments.empty())
            host.variableSizes[stringOf(arguments[3]) + ".managed"] = numberIn(arguments[4]);
    }
    return host;
}

Interface definedOnDevice(const std::string& module) {
    const std::vector<Text> lines = ir::linesOf(module);
    const ir::Types types(lines);
    Interface device;
    for (const Text line : lines) {
        if (ir::definesKernel(line)) {
            std::vector<Interface::Place>& places = device.kernels[ir::nameOf(ir::firstSymbol(line))];
            for (const ir::Parameter& parameter : types.parametersOf(line))
                places.push_back({parameter.offset, parameter.layout.size});
        } else if (const size_t kind = ir::kindOfVariable(line);
                   kind != Text::npos && !contains(line.substr(0, kind), "= external ")) {
            Text type = line.substr(line.find(' ', kind));
            device.variableSizes[ir::nameOf(ir::firstSymbol(line))] = types.read(type).size;
        }
    }
    return device;
}

void checkInterface(const Interface& host, const Interface& device, const std::string& source,
                    const std::string& target) {
    const auto refuse = [&](Text kind, const std::string& name, const std::string& problem, Text cause) {
        throw Failure(concat(source, ": the ", kind, " `", shown(name), "` ", problem, " on ", target, ". ", cause));
    };
    constexpr Text kHidden = "A test of a macro such as __CUDA_ARCH__ may hide it, or change its template arguments";
    constexpr Text kLaidOut = "Its type may have a long double, or depend on a macro such as __CUDA_ARCH__, also in "
                              "what a lambda captures";
    for (const auto& [name, places] : host.kernels) {
        const auto found = device.kernels.find(name);
        if (found == device.kernels.end()) refuse("kernel", name, "exists on the host, and not", kHidden);
        if (const std::string problem = differenceOf(places, found->second); !problem.empty())
            refuse("kernel", name, problem, kLaidOut);
    }
    for (const std::string& name : host.withLongDouble)
        refuse("kernel", name, "takes a long double, which has 8 bytes", "Use double");
    for (const auto& [name, size] : host.variableSizes) {
        const auto found = device.variableSizes.find(name);
        if (found == device.variableSizes.end()) refuse("variable", name, "exists on the host, and not", kHidden);
        if (found->second != size)
            refuse("variable", name, concat("has ", size, " bytes on the host, and ", found->second), kLaidOut);
    }
}

} // namespace orochi::toolchain
