#include "lookup.h"

#include "../../core/errors.h"
#include "../../platform/text.h"
#include "../compilers/kernel_names.h"
#include "../compilers/signatures.h"

#include <algorithm>
#include <set>

namespace orochi::compile {
namespace {

// A name means what has it in full, or else what has it in some namespace.
std::vector<Symbol> symbolsNamed(const std::vector<Symbol>& symbols, std::string_view name, bool isKernel) {
    if (startsWith(name, "&")) name.remove_prefix(1);
    if (startsWith(name, "::")) name.remove_prefix(2);
    std::vector<Symbol> whole, inner;
    for (const Symbol& symbol : symbols) {
        if (symbol.isKernel != isKernel || symbol.isTemplate) continue;
        if (symbol.name == name) whole.push_back(symbol);
        if (endsWith(symbol.name, concat("::", name))) inner.push_back(symbol);
    }
    return whole.empty() ? inner : whole;
}

std::string listKernels(const std::vector<Symbol>& symbols, const Image& image) {
    std::set<std::string> names;
    for (const auto& entry : image.loweredNames)
        if (!startsWith(entry.first, "&") && !startsWith(entry.first, kSignatureMark)) names.insert(entry.first);
    for (const Symbol& symbol : symbols)
        if (symbol.isKernel && !symbol.isTemplate) names.insert(symbol.name);
    return names.empty() ? "It has no kernels" : "Its kernels are: " + join({names.begin(), names.end()}, ", ");
}

template <class Find>
oroError_t findByName(const Image& image, const char* name, bool isKernel, Find find) {
    KeepLastFailure keep;
    // The driver is asked once, for the right symbol: compute-sanitizer reports each miss as an error.
    const auto expression = image.loweredNames.find(name);
    const std::string given = expression == image.loweredNames.end() ? name : expression->second;
    const bool isSymbol =
        expression != image.loweredNames.end() || image.loweredNames.count(concat(kSignatureMark, name)) != 0;
    const auto symbols = isSymbol ? std::nullopt : listSymbols(image.code);
    const std::vector<Symbol> named = symbols ? symbolsNamed(*symbols, name, isKernel) : std::vector<Symbol>();
    const oroError_t error = find((named.size() == 1 ? named[0].lowered : given).c_str());
    if (error == oroSuccess) return error;
    keep.dismiss();
    if (error != oroErrorNotFound) return error;
    std::string message = concat(", looking for \"", name, "\". ");
    if (named.size() > 1) {
        message += "The name is ambiguous between";
        for (const Symbol& symbol : named) message += concat(' ', symbol.name, " (", symbol.lowered, "),");
        message += " so give its namespace or its symbol, or a name expression with a cast";
    } else {
        message +=
            symbols ? "A template needs a name expression" : "Declare it extern \"C\", or pass it as a name expression";
    }
    return amendFailure(error, concat(message, symbols && isKernel ? ". " + listKernels(*symbols, image) : ""));
}

} // namespace

oroError_t findKernel(oroFunction_t* function, oroModule_t module, const Image& image, const char* name) {
    return findByName(image, name, true,
                      [&](const char* symbol) { return oroModuleGetFunction(function, module, symbol); });
}

oroError_t findParameters(ParameterTypes& parameters, oroModule_t module, const Image& image, const char* name) {
    oroFunction_t function = nullptr;
    auto stored = image.loweredNames.end();
    ORO_TRY(findByName(image, name, true, [&](const char* symbol) {
        stored = image.loweredNames.find(concat(kSignatureMark, symbol));
        return oroModuleGetFunction(&function, module, symbol);
    }));
    if (stored != image.loweredNames.end()) {
        parameters = parseSignature(stored->second);
        return oroSuccess;
    }
    // A driver may know the sizes, and the host device knows the types too.
    void* kindOf = nullptr;
    void* prototypeOf = nullptr;
    if (const KeepLastFailure keep; oroGetCurAPI() == ORO_API_HIP) {
        oroGetNativeProcAddress("hipFuncGetParamKind", &kindOf);
        oroGetNativeProcAddress("hipFuncGetPrototype", &prototypeOf);
    }
    constexpr TypeKind kKinds[] = {TypeKind::Other, TypeKind::Integer, TypeKind::Float};
    for (size_t offset = 0, size = 0;;) {
        if (oroFuncGetParamInfo(function, parameters.size(), &offset, &size) != oroSuccess)
            return fail(oroErrorNotSupported,
                        concat("neither the program nor the driver knows the parameters of ", name));
        if (size == 0) break;
        const int kind =
            kindOf ? reinterpret_cast<int (*)(oroFunction_t, size_t)>(kindOf)(function, parameters.size()) : 0;
        parameters.push_back({static_cast<unsigned>(size), kKinds[kind]});
    }
    if (prototypeOf)
        refine(parameters, typesInPrototype(reinterpret_cast<const char* (*)(oroFunction_t)>(prototypeOf)(function)));
    return oroSuccess;
}

oroError_t findVariable(oroDeviceptr_t* address, size_t* size, oroModule_t module, const Image& image,
                        const char* name) {
    return findByName(image, name, false,
                      [&](const char* symbol) { return oroModuleGetGlobal(address, size, module, symbol); });
}

} // namespace orochi::compile
