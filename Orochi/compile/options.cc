#include "options.h"

#include "../core/errors.h"
#include "../platform/system.h"
#include "../platform/text.h"
#include "../support/compiler_options.h"
#include "encoding.h"

#include <algorithm>

namespace orochi::compile {
namespace {

using Words = std::vector<std::string>;

// As compilers split a file of options.
Words splitQuoted(std::string_view text) {
    Words words(1);
    char quote = 0;
    for (size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '\\' && i + 1 < text.size() && contains(" \"'", text.substr(i + 1, 1)))
            words.back() += text[++i];
        else if (quote != 0 ? c == quote : c == '"' || c == '\'')
            quote = quote != 0 ? '\0' : c;
        else if (quote == 0 && c == '#' && words.back().empty())
            i = (std::min)(text.find('\n', i), text.size());
        else if (quote == 0 && static_cast<unsigned char>(c) <= ' ')
            words.emplace_back();
        else
            words.back() += c;
    }
    return words;
}

// These configure the header that the compiler includes by itself, so it must see them.
bool configuresCompiler(std::string_view macro) {
    const std::string_view name = macro.substr(0, macro.find_first_of("=("));
    const auto hasPrefix = [&](std::string_view prefix) { return startsWith(name, prefix); };
    constexpr std::string_view kPrefixes[] = {"__", "HIP_", "CUDA_", "OCML_", "ROCM_", "ORO_WAVE_SIZE", "NDEBUG"};
    return std::any_of(std::begin(kPrefixes), std::end(kPrefixes), hasPrefix) ||
           (hasPrefix("_") && name.size() > 2 && lowercase(name.substr(1, 1)) != name.substr(1, 1));
}

class OptionReader {
public:
    OptionReader(CompilerOptions& options, Prober& prober) : m_out(options), m_prober(prober) {}

    /// The compiler sees the options of a variable whatever we do.
    oroError_t read(const Words& words, bool isFromVariable, int depth = 0) {
        const auto isForwarder = [&](size_t i) {
            return i + 1 < words.size() && (words[i] == "-Xclang" || words[i] == "-Xpreprocessor");
        };
        for (size_t i = 0; i < words.size(); ++i) {
            const std::string_view option = trim(words[i]);
            if (isForwarder(i) && kindOfOption(words[i + 1]) <= OptionKind::Dialect) continue;
            if (startsWith(option, "-Wp,")) {
                ORO_TRY(read(split(option.substr(4), ","), isFromVariable, depth));
                continue;
            }
            const OptionKind meaning = kindOfOption(option);
            if (meaning > OptionKind::Dialect) {
                pass(option, isFromVariable);
                continue;
            }
            std::string_view value = takeOptionValue(words, i);
            if (value.empty()) return fail(oroErrorInvalidSource, concat("the option ", option, " needs a value"));
            if (value.size() > 1 && value.front() == '"' && value.back() == '"')
                value = value.substr(1, value.size() - 2);
            ORO_TRY(apply(meaning, std::string(value), isFromVariable, depth));
        }
        return oroSuccess;
    }

private:
    // Any other option may name a file that the compiler reads, such as a precompiled header or bitcode.
    void pass(std::string_view option, bool isFromVariable) {
        if (option.empty()) return;
        if (!isFromVariable) m_out.passed.emplace_back(option);
        const size_t equals = option.find('=');
        if (equals != std::string_view::npos || option[0] != '-')
            if (const std::string value(option.substr(equals + 1)); value.find_first_of("./\\") != std::string::npos)
                m_prober.watch(value);
    }

    void defineMacro(std::string text, bool isDefinition, bool isFromVariable) {
        text = text.substr(0, text.find_first_of("\r\n")); // as compilers do
        if (configuresCompiler(text) && !isFromVariable) m_out.passed.push_back((isDefinition ? "-D" : "-U") + text);
        m_out.macros += concat("#undef ", text.substr(0, text.find_first_of("=( ")), '\n');
        if (!isDefinition) return;
        const size_t equals = text.find('=');
        equals == std::string::npos ? text.append(" 1") : text.replace(equals, 1, " ");
        // The comment ends one that the value opens, and keeps a last backslash from joining the next line.
        m_out.macros += concat("#define ", text, contains(text, "/*") || endsWith(trim(text), "\\") ? " /**/\n" : "\n");
    }

    oroError_t readOptionFile(const std::string& path, bool isFromVariable, int depth) {
        constexpr int kMaxDepth = 16;
        constexpr size_t kMaxFiles = 256;
        const Prober::File* file = nullptr;
        ORO_TRY(m_prober.read(file, path));
        if (!file || depth == kMaxDepth || ++m_optionFiles > kMaxFiles)
            return fail(oroErrorInvalidSource, concat("cannot read the options in ", path,
                                                      file ? ": it names itself" : ": there is no such file"));
        std::string text;
        ORO_TRY(decodeSource(text, file->bytes, path));
        return read(splitQuoted(text), isFromVariable, depth + 1);
    }

    oroError_t apply(OptionKind meaning, const std::string& value, bool isFromVariable, int depth) {
        switch (meaning) {
        case OptionKind::Define:
        case OptionKind::Undefine: defineMacro(value, meaning == OptionKind::Define, isFromVariable); break;
        case OptionKind::Include:
        case OptionKind::IncludeMacros:
            if (value.find_first_of("\"\r\n") != std::string::npos)
                return fail(oroErrorInvalidSource,
                            concat("cannot include ", value, ": its name has a quote or a newline"));
            m_out.compilerReadsFiles |= isFromVariable;
            m_out.forcedIncludes +=
                concat(isFromVariable ? "#if 0\n" : "", "#include \"", value, "\"\n", isFromVariable ? "#endif\n" : "");
            break;
        case OptionKind::Folder:
        case OptionKind::SystemFolder: m_out.folders.push_back(value); break;
        case OptionKind::QuoteFolder: m_out.quoteFolders.push_back(value); break;
        case OptionKind::LateFolder: m_out.lateFolders.push_back(value); break;
        case OptionKind::Prefix: m_prefix = value; break;
        case OptionKind::InPrefix: m_out.folders.push_back(m_prefix + value); break;
        case OptionKind::OptionFile: return readOptionFile(value, isFromVariable, depth);
        case OptionKind::Dialect:
            if (!(m_out.dialect = dialectNamed(value)))
                return fail(oroErrorInvalidSource, concat("--dialect takes cuda, hip or native, and not ", value));
            break;
        default: break;
        }
        return oroSuccess;
    }

    CompilerOptions& m_out;
    Prober& m_prober;
    std::string m_prefix;
    size_t m_optionFiles = 0;
};

} // namespace

bool CompilerOptions::has(std::initializer_list<std::string_view> prefixes) const {
    return std::any_of(passed.begin(), passed.end(), [&](const std::string& option) {
        return std::any_of(prefixes.begin(), prefixes.end(),
                           [&](std::string_view prefix) { return startsWith(option, prefix); });
    });
}

bool CompilerOptions::asksForOldStandard() const {
    return std::any_of(passed.begin(), passed.end(), [](const std::string& option) {
        return endsWith(option, "++03") || endsWith(option, "++11") || endsWith(option, "++14");
    });
}

std::string CompilerOptions::architecture() const {
    std::string value;
    for (size_t i = 0; i < passed.size(); ++i)
        if (kindOfOption(passed[i]) == OptionKind::Architecture) value = trim(takeOptionValue(passed, i));
    return value;
}

oroError_t readOptions(CompilerOptions& options, const Words& given, const Target& target, Prober& prober) {
    OptionReader reader(options, prober);
    const auto readVariable = [&](const char* name) {
        return reader.read(split(platform::rawVariable(name).value_or(""), " \t"), true);
    };
    ORO_TRY(reader.read(given, false));
    if (target.kind == Target::Kind::Host) return oroSuccess;
    return readVariable(target.api() == ORO_API_CUDA ? "NVRTC_APPEND_FLAGS" : "HIPRTC_COMPILE_OPTIONS_APPEND");
}

} // namespace orochi::compile
