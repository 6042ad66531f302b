#include "signatures.h"

#include "../core/errors.h"
#include "../platform/text.h"
#include "compiler.h"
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

// AMD's code does not tell a float from an int. So the source is parsed once more, with a deliberate error for each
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

Signatures askClang(orortcProgram program, const Job& job, FlatSources sources, std::vector<std::string> options) {
    std::map<std::string, std::string> expressions; // by symbol
    for (const Symbol& symbol : listSymbols(fetchCode(program, job)).value_or(std::vector<Symbol>()))
        if (symbol.isKernel) expressions[symbol.lowered] = "&::" + symbol.name;
    for (const std::string& expression : job.description.nameExpressions)
        if (const char* lowered = nullptr;
            orortcGetLoweredName(program, expression.c_str(), &lowered) == ORORTC_SUCCESS &&
            expressions.count(lowered) != 0)
            expressions[lowered] = expression;
    if (expressions.empty()) return {};
    std::vector<std::string> symbols;
    std::string& text = sources.files.front().text += concat("\n\n", kSignatureProbe);
    for (const auto& [symbol, expression] : expressions) {
        text +=
            concat("static_assert(sizeof(*oroShowSignature<", symbols.size(), ">(", expression, ")) == 0, \"\");\n");
        symbols.push_back(symbol);
    }
    options.insert(options.end(), {"-ferror-limit=0", "-fno-spell-checking"});
    CompilerRun run;
    runCompiler(run, job, sources, std::move(options));

    Signatures signatures;
    for (size_t at = 0; (at = run.log.find(kShownType, at)) != std::string::npos; ++at) {
        const std::vector<int> codes = numbersIn(std::string_view(run.log).substr(at, run.log.find('>', at) - at));
        if (codes.empty() || static_cast<size_t>(codes[0]) >= symbols.size()) continue;
        std::string signature;
        for (auto code = codes.begin() + 1; code != codes.end(); ++code)
            addParameter(signature, static_cast<size_t>(*code % 4 % 3), *code / 4);
        signatures.emplace(concat(kSignatureMark, symbols[static_cast<size_t>(codes[0])]), signature);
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

Signatures readSignatures(orortcProgram program, const Job& job, FlatSources sources,
                          std::vector<std::string> options) {
    const KeepLastFailure keep;
    if (job.target.api() == ORO_API_CUDA) return signaturesInPtx(fetchPtx(program));
    if (!job.hasFlag(oroCompileParameterTypes) || job.product == Product::Bitcode) return {};
    return askClang(program, job, std::move(sources), std::move(options));
}

std::vector<oroParameter> parseSignature(std::string_view signature) {
    std::vector<oroParameter> parameters;
    for (const std::string& word : split(signature, " ")) {
        const size_t kind = kKindLetters.find(word[0]);
        parameters.push_back({static_cast<oroParameterKind>(kind == std::string_view::npos ? 0 : kind),
                              static_cast<unsigned>(numbersIn(word + " 0").front())});
    }
    return parameters;
}

} // namespace orochi::compile
