#include "variant_source.h"

#include "../../Orochi/platform/immortal.h"
#include "../../Orochi/platform/text.h"
#include "kernels.gen.h"

namespace orochi::primitives {
namespace {

struct KernelFiles {
    std::string texts[std::size(kOroKernelFiles)];

    KernelFiles() {
        for (size_t i = 0; i < std::size(texts); ++i) texts[i] = kOroKernelFiles[i].text();
    }
};

std::string policyOf(const Variant& v) {
    const Shape& shape = v.shape;
    std::string text = concat("struct OroPolicy : oro::primitives::Tile<", shape.threads, ", ", shape.items, ", ",
                              shape.lookBack, ", ", shape.prefetch, ", ", v.sharedBytes, "> {\n");
    for (const char* role : {"Key", "Input", "Value", "Result", "Constant"})
        text += concat("using ", role, " = OroStored", role, ";\n");
    const auto define = [&](const char* name, bool value) {
        text += concat("static constexpr bool ", name, value ? " = true;\n" : " = false;\n");
    };
    define("kKeyIsFloat", v.key.kind == Type::Floating);
    define("kHasValues", v.value.kind != Type::None);
    for (const OptionName& option : kOptionNames) define(option.constant, v.has(option.option));
    text += "template <class To, class From> static ORO_DEVICE To as(const From& from) { return "
            "oro::primitives::reinterpreted<To>(from); }\n";
    text += v.narrowed.kind == Type::None
                ? "static ORO_DEVICE Result narrow(Value value) { return value; }\n"
                : "static ORO_DEVICE Result narrow(Value value) { return as<Result>(OroResult(value)); }\n";
    return text + R"(
static ORO_DEVICE auto comparable(Key key) { return static_cast<OroComparedKey>(as<OroKey>(key)); }
static ORO_DEVICE Value transform(const Input& x) { return as<Value>(oroTransform(as<OroInput>(x))); }
static ORO_DEVICE Value combine(Value a, Value b) { return as<Value>(oroCombine(as<OroValue>(a), as<OroValue>(b))); }
static ORO_DEVICE bool test(const Input& x, const Constant& c) { return oroTest(as<OroInput>(x), as<OroConstant>(c)); }
static ORO_DEVICE bool isBefore(const Key& a, const Key& b) { return oroIsBefore(as<OroKey>(a), as<OroKey>(b)); }
};
)";
}

// With the plain comparisons, the result would depend on where a NaN stands.
std::string_view operationOf(const Variant& v) {
    const bool isMinimum = v.operation == ORO_OPERATOR_MIN;
    if (v.value.kind != Type::Floating || (!isMinimum && v.operation != ORO_OPERATOR_MAX)) return v.operation;
    if (v.value.size == 8) return isMinimum ? "fmin(a, b)" : "fmax(a, b)";
    return isMinimum ? "fminf(float(a), float(b))" : "fmaxf(float(a), float(b))";
}

} // namespace

std::string symbolOf(const char* kernel) { return concat("oro_", kernel); }

std::string VariantSource::included(const char* name, std::string_view text) {
    m_headerNames.push_back(name);
    m_headers.push_back(m_texts.emplace_back(text).c_str());
    return concat("\n#include \"", name, "\"\n");
}

std::string VariantSource::declare(const char* role, const char* header, const Type& type) {
    const bool isPlain = type.kind != Type::User && type.header.empty();
    const std::string stored = type.kind == Type::None ? "char"
                               : isPlain               ? std::string(type.name)
                                         : concat("oro::primitives::Bits<", type.size, ", ", type.alignment, '>');
    return concat("using OroStored", role, " = ", stored, ";\nusing Oro", role, " = ",
                  isPlain || type.name.empty() ? stored : included(header, type.name), ";\nstatic_assert(sizeof(Oro",
                  role, ") == sizeof(OroStored", role, "), \"the ",
                  std::string_view(header).substr(0, std::string_view(header).find('_')), " type has ", type.size,
                  " bytes on the host, and another size on the device\");\n");
}

std::string VariantSource::operations(const Variant& v) {
    const auto function = [&](const char* result, const char* signature, const char* header, std::string_view text,
                              const char* otherwise) {
        return concat("ORO_DEVICE ", result, ' ', signature, " { return static_cast<", result, ">(",
                      text.empty() ? otherwise : included(header, text), "); }\n");
    };
    const bool compares = v.algorithm->id == AlgorithmId::MergeSort;
    const bool converts = v.input.kind != Type::None && v.value.kind != Type::None;
    return concat("using OroComparedKey = ", v.key.header.empty() ? "OroKey" : "float", ";\n",
                  function("OroValue", "oroTransform([[maybe_unused]] OroInput x)", "transform.h", v.transform,
                           converts ? "x" : "0"),
                  function("OroValue", "oroCombine([[maybe_unused]] OroValue a, [[maybe_unused]] OroValue b)",
                           "expression.h", compares ? "" : operationOf(v), "a"),
                  function("bool", "oroIsBefore([[maybe_unused]] const OroKey& a, [[maybe_unused]] const OroKey& b)",
                           "expression.h", compares ? v.operation : "", compares ? "oro::Ascending()(a, b)" : "false"),
                  function("bool", "oroTest([[maybe_unused]] OroInput x, [[maybe_unused]] OroConstant argument)",
                           "expression.h", v.predicate, "false"));
}

VariantSource::VariantSource(const Variant& v) : m_name(v.name()) {
    const Algorithm& algorithm = *v.algorithm;
    m_source = concat("#define ORO_PRIMITIVES_ON_DEVICE\n#include \"", algorithm.header, "\"\n");
    for (const Type& type : {v.key, v.input, v.value, v.constant, v.narrowed})
        if (!type.header.empty()) m_source += concat("#include <", type.header, ">\n");
    if (!v.source.empty())
        m_source +=
            included("source.h", concat(v.source, "\n\nnamespace {} // an error here means that a } is missing\n"));
    m_source += declare("Key", "key_type.h", v.key);
    m_source += declare("Input", "input_type.h", v.input);
    m_source += declare("Value", "result_type.h", v.value);
    m_source += v.narrowed.kind == Type::None ? "using OroStoredResult = OroStoredValue;\n"
                                              : declare("Result", "narrowed_type.h", v.narrowed);
    m_source += declare("Constant", "argument_type.h", v.predicate.empty() ? v.result() : v.constant);
    const char* const constant =
        v.narrowed.kind == Type::None ? ", constant" : ", float(OroPolicy::as<OroResult>(constant))";
    m_source += operations(v) + policyOf(v);
    for (const char* kernel : algorithm.kernels)
        if (kernel)
            m_source += concat("ORO_KERNEL(", v.shape.threads, ", ", v.shape.blocksPerUnit, ") ", symbolOf(kernel),
                               "(const oro::primitives::", algorithm.params, " params",
                               algorithm.takesConstant ? ", const OroStoredConstant constant" : "",
                               ") { oro::primitives::", kernel, "<OroPolicy>(params",
                               algorithm.takesConstant ? constant : "", "); }\n");
    for (size_t i = 0; i < std::size(kOroKernelFiles); ++i) {
        m_headerNames.push_back(kOroKernelFiles[i].name);
        m_headers.push_back(immortal<KernelFiles>().texts[i].c_str());
    }
    m_desc.source = m_source.c_str();
    m_desc.path = m_name.c_str();
    m_desc.headerNames = m_headerNames.data();
    m_desc.headers = m_headers.data();
    m_desc.headerCount = m_headers.size();
}

} // namespace orochi::primitives
