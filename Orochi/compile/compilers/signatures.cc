#include "signatures.h"

#include "../../core/errors.h"
#include "../../platform/text.h"
#include "compiler_run.h"
#include "kernel_names.h"

#include <algorithm>

namespace orochi::compile {
namespace {

constexpr std::string_view kKindLetters = "sif"; // by oroParameterKind

void addParameter(std::string& signature, size_t kind, long long size) {
    signature += concat(signature.empty() ? "" : " ", kKindLetters[kind], size);
}

// Such as ".param .f32 k_param_0" or ".param .align 4 .b8 k_param_1[12]".
bool addPtxParameter(std::string& signature, const std::string& declaration) {
    const std::vector<std::string> words = split(declaration, " \t\n[]");
    const auto type = std::find_if(words.begin(), words.end(), [](const std::string& word) {
        return word.size() > 2 && word[0] == '.' && contains("bfsu", word.substr(1, 1)) && isDigit(word[2]);
    });
    if (type == words.end()) return false;
    const long long size = numbersIn(*type).front() / 8;
    if (isDigit(words.back()[0]))
        addParameter(signature, oroParameterKindOther, numbersIn(words.back()).front() * size);
    else
        addParameter(signature,
                     (*type)[1] == 'b'   ? oroParameterKindOther
                     : (*type)[1] == 'f' ? oroParameterKindFloat
                                         : oroParameterKindInteger,
                     size);
    return true;
}

// A text as MessagePack writes it.
std::string packed(std::string_view text) {
    const size_t size = text.size();
    std::string head = {static_cast<char>(size < 32 ? 0xA0 + size : size < 256 ? 0xD9 : 0xDA)};
    if (size >= 256) head += static_cast<char>(size >> 8U);
    if (size >= 32) head += static_cast<char>(size);
    return head.append(text);
}

long long unpackNumber(std::string_view bytes) {
    const auto first = static_cast<unsigned char>(bytes.empty() ? 0 : bytes[0]);
    if (first < 0xCC || first > 0xCE) return first;
    long long value = 0;
    for (const char byte : bytes.substr(1, size_t{1} << (first - 0xCCU)))
        value = value * 256 + static_cast<unsigned char>(byte);
    return value;
}

// What a code object's metadata says of a kernel: the parameters' sizes, and which are pointers. Its keys are in
// order, so a kernel's ".args" lie between the ".symbol" before and its own.
std::optional<std::string> signatureInMetadata(std::string_view code, const std::string& symbol) {
    const size_t end = code.find(packed(".symbol") + packed(symbol + ".kd"));
    if (end == std::string_view::npos) return std::nullopt;
    code = code.substr(0, end);
    const size_t before = code.rfind(packed(".symbol")), first = code.rfind(packed("amdhsa.kernels"));
    if (first == std::string_view::npos) return std::nullopt;
    code.remove_prefix(before == std::string_view::npos || before < first ? first : before);
    const std::string sizeKey = packed(".size"), kindKey = packed(".value_kind");
    std::string signature;
    for (size_t size = 0; (size = code.find(sizeKey)) != std::string_view::npos;) {
        const size_t kind = code.find(kindKey, size);
        if (kind == std::string_view::npos) return std::nullopt;
        const long long bytes = unpackNumber(code.substr(size + sizeKey.size()));
        code.remove_prefix(kind + kindKey.size());
        if (startsWith(code, packed("by_value"))) addParameter(signature, oroParameterKindOther, bytes);
        if (startsWith(code, packed("global_buffer"))) addParameter(signature, oroParameterKindInteger, bytes);
    }
    return signature;
}

// A colon brings the kind of integer, or a pointer and what it points to.
constexpr std::string_view kDetailLetters = "??sub?p"; // by TypeKind

std::string spellSignature(const ParameterTypes& types) {
    std::string signature;
    for (const ValueType& type : types) {
        const bool isPlain = type.kind == TypeKind::Other || type.kind == TypeKind::Float;
        addParameter(signature,
                     !isPlain                       ? oroParameterKindInteger
                     : type.kind == TypeKind::Float ? oroParameterKindFloat
                                                    : oroParameterKindOther,
                     type.size);
        if (const char detail = kDetailLetters[static_cast<size_t>(type.kind)]; detail != '?')
            signature += concat(':', detail);
        if (type.pointee != TypeKind::Other)
            signature += concat(type.pointee == TypeKind::Float      ? 'f'
                                : type.pointee == TypeKind::Bfloat16 ? 'b'
                                                                     : 'i',
                                +type.pointeeSize);
    }
    return signature;
}

/// Adds what the symbol or the source tells to what the code does.
class Refiner {
public:
    explicit Refiner(const IncludeGraph& graph) : m_graph(graph) {}

    ParameterTypes refined(std::string_view compiled, const std::string& symbol) {
        ParameterTypes types = parseSignature(compiled);
        std::optional<ParameterTypes> declared = typesInSymbol(symbol);
        if (const Symbol kernel = decodeSymbol(symbol, true); !declared && !kernel.isTemplate && !types.empty()) {
            if (!m_source) m_source.emplace(m_graph);
            declared = m_source->of(kernel.name.substr(kernel.name.rfind(':') + 1));
        }
        if (declared) refine(types, *declared);
        return types;
    }

    Signatures refined(Signatures signatures) {
        for (auto& [key, signature] : signatures)
            signature = spellSignature(refined(signature, key.substr(kSignatureMark.size())));
        return signatures;
    }

private:
    const IncludeGraph& m_graph;
    std::optional<DeclaredTypes> m_source;
};

/// The metadata gives the sizes and the pointers. Nothing if a parameter may be a number of which nothing is known.
std::optional<std::string> plainSignature(std::string_view code, const Symbol& kernel, Refiner& refiner) {
    const std::optional<std::string> stored = signatureInMetadata(code, kernel.lowered);
    if (!stored) return std::nullopt;
    const ParameterTypes types = refiner.refined(*stored, kernel.lowered);
    const auto isUnknown = [](const ValueType& type) { return type.kind == TypeKind::Other && type.size <= 8; };
    return std::any_of(types.begin(), types.end(), isUnknown) ? std::nullopt : stored;
}

// For the other kernels the source is parsed once more, with a deliberate error for each
// kernel whose message spells the parameters out. The code that is kept never sees this text.
constexpr std::string_view kShownType = "'OroShownSignature<";
constexpr const char* kSignatureProbe = R"(
template <unsigned...> struct OroShownSignature;
template <class OroT> struct OroParameterCode {
    static constexpr unsigned oroValue = sizeof(OroT) * 4 + (__is_floating_point(OroT) && sizeof(OroT) > 2 ? 2 :
                                                             __is_integral(OroT) || __is_enum(OroT) || __is_pointer(OroT));
};
template <class OroT> struct OroParameterCode<OroT&> : OroParameterCode<OroT*> {};
template <unsigned OroI, class... OroT> OroShownSignature<OroI, OroParameterCode<OroT>::oroValue...>* oroShowSignature(void (*)(OroT...));
)";

Signatures signaturesOnAmd(orortcProgram program, const Job& job, Refiner& refiner, FlatSources sources,
                           std::vector<std::string> options) {
    Signatures signatures;
    std::map<std::string, std::string> expressions; // by symbol
    const std::string compiled = fetchCode(program, job);
    for (const Symbol& symbol : listSymbols(compiled).value_or(std::vector<Symbol>())) {
        if (!symbol.isKernel) continue;
        if (const auto signature = plainSignature(compiled, symbol, refiner))
            signatures[concat(kSignatureMark, symbol.lowered)] = *signature;
        else
            expressions[symbol.lowered] = "::" + symbol.name;
    }
    for (const std::string& expression : job.description.nameExpressions)
        if (const char* lowered = nullptr;
            orortcGetLoweredName(program, expression.c_str(), &lowered) == ORORTC_SUCCESS &&
            expressions.count(lowered) != 0)
            expressions[lowered] = expression;
    if (expressions.empty()) return signatures;
    std::vector<std::string> symbols;
    std::string& text = sources.files.front().text += concat("\n\n", kSignatureProbe);
    for (const auto& [symbol, expression] : expressions) {
        // In a host function, a plus picks the kernel from among device functions of its name.
        text += concat("__attribute__((host)) void oroShow", symbols.size(), "() { (void)sizeof(*oroShowSignature<",
                       symbols.size(), ">(+(", expression, "))); }\n");
        symbols.push_back(symbol);
    }
    options.insert(options.end(), {"-ferror-limit=0", "-fno-spell-checking"});
    CompilerRun run;
    runCompiler(run, job, sources, std::move(options));

    for (size_t at = 0; (at = run.log.find(kShownType, at)) != std::string::npos; ++at) {
        const std::vector<int> codes = numbersIn(std::string_view(run.log).substr(at, run.log.find('>', at) - at));
        if (codes.empty() || static_cast<size_t>(codes[0]) >= symbols.size()) continue;
        std::string signature;
        for (auto code = codes.begin() + 1; code != codes.end(); ++code)
            addParameter(signature, static_cast<size_t>(*code % 4 % 3), *code / 4);
        signatures.emplace(concat(kSignatureMark, symbols[static_cast<size_t>(codes[0])]), signature);
    }
    // A kernel that shares its name with a template or with another kernel cannot be named.
    for (const std::string& symbol : symbols) {
        if (signatures.count(concat(kSignatureMark, symbol)) != 0) continue;
        if (const auto signature = signatureInMetadata(compiled, symbol))
            signatures[concat(kSignatureMark, symbol)] = *signature;
    }
    return signatures;
}

} // namespace

Signatures signaturesInPtx(std::string_view ptx) {
    constexpr std::string_view kEntry = ".entry ";
    Signatures signatures;
    for (size_t at = 0; (at = ptx.find(kEntry, at)) != std::string_view::npos;) {
        const size_t name = at + kEntry.size(), open = ptx.find('(', name);
        if ((at = ptx.find(')', open)) == std::string_view::npos) break;
        std::string signature;
        bool isWhole = true;
        for (const std::string& declaration : split(ptx.substr(open + 1, at - open - 1), ","))
            isWhole &= addPtxParameter(signature, declaration);
        if (isWhole) signatures[concat(kSignatureMark, trim(ptx.substr(name, open - name)))] = signature;
    }
    return signatures;
}

Signatures readSignatures(orortcProgram program, const Job& job, const IncludeGraph& graph, FlatSources sources,
                          std::vector<std::string> options) {
    const KeepLastFailure keep;
    Refiner refiner(graph);
    if (job.target.api() == ORO_API_CUDA) return refiner.refined(signaturesInPtx(fetchPtx(program)));
    if (!job.hasFlag(oroCompileParameterTypes) || job.product == Product::Bitcode) return {};
    return refiner.refined(signaturesOnAmd(program, job, refiner, std::move(sources), std::move(options)));
}

ParameterTypes parseSignature(std::string_view signature) {
    ParameterTypes types;
    for (const std::string& word : split(signature, " ")) {
        const std::vector<int> sizes = numbersIn(word + " 0 0");
        ValueType& type = types.emplace_back();
        type.size = static_cast<unsigned>(sizes[0]);
        type.kind = word[0] == 'i' ? TypeKind::Integer : word[0] == 'f' ? TypeKind::Float : TypeKind::Other;
        const std::string detail = word.substr((std::min)(word.find(':'), word.size())) + "   ";
        if (const size_t kind = kDetailLetters.find(detail[1]); kind != std::string_view::npos)
            type.kind = static_cast<TypeKind>(kind);
        if (detail[2] != ' ')
            type.pointee = detail[2] == 'f'   ? TypeKind::Float
                           : detail[2] == 'b' ? TypeKind::Bfloat16
                                              : TypeKind::Integer;
        type.pointeeSize = static_cast<unsigned char>(sizes[1]);
    }
    return types;
}

} // namespace orochi::compile
