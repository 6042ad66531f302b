#include "compiler_options.h"

#include "../platform/text.h"

namespace orochi {
namespace {

struct Spelling {
    std::string_view text;
    OptionKind kind;
};

using Kind = OptionKind;

// A spelling comes before those that it starts with.
constexpr Spelling kSpellings[] = {{"--define-macro", Kind::Define},
                                   {"-D", Kind::Define},
                                   {"--undefine-macro", Kind::Undefine},
                                   {"-U", Kind::Undefine},
                                   {"--include-directory-after", Kind::LateFolder},
                                   {"--include-directory", Kind::Folder},
                                   {"--include-path", Kind::Folder},
                                   {"--include-prefix", Kind::Prefix},
                                   {"--include-with-prefix-before", Kind::InPrefix},
                                   {"--include-with-prefix-after", Kind::InPrefix},
                                   {"--include-with-prefix", Kind::InPrefix},
                                   {"--include-", Kind::Other},
                                   {"-include-pch", Kind::Other},
                                   {"--include", Kind::Include},
                                   {"--pre-include", Kind::Include},
                                   {"-include", Kind::Include},
                                   {"--imacros", Kind::IncludeMacros},
                                   {"-imacros", Kind::IncludeMacros},
                                   {"-isystem-after", Kind::LateFolder},
                                   {"-isystem", Kind::SystemFolder},
                                   {"-cxx-isystem", Kind::SystemFolder},
                                   {"-idirafter", Kind::LateFolder},
                                   {"-iquote", Kind::QuoteFolder},
                                   {"-iprefix", Kind::Prefix},
                                   {"-iwithprefixbefore", Kind::InPrefix},
                                   {"-iwithprefix", Kind::InPrefix},
                                   {"-I", Kind::Folder},
                                   {"--dialect", Kind::Dialect},
                                   {"--config", Kind::OptionFile},
                                   {"@", Kind::OptionFile},
                                   {"--std", Kind::Standard},
                                   {"-std", Kind::Standard},
                                   {"--offload-arch", Kind::Architecture},
                                   {"--gpu-architecture", Kind::Architecture},
                                   {"-arch", Kind::Architecture},
                                   {"-MF", Kind::DependencyFile},
                                   {"-x", Kind::Tuning},
                                   {"-Xlinker", Kind::Tuning},
                                   {"-Xoffload-linker", Kind::Tuning},
                                   {"-mllvm", Kind::Tuning},
                                   {"-Xclang", Kind::Tuning},
                                   {"-Xptxas", Kind::Tuning},
                                   {"--ptxas-options", Kind::Tuning},
                                   {"--maxrregcount", Kind::Tuning},
                                   {"-maxrregcount", Kind::Tuning}};

Spelling spellingOf(std::string_view option) {
    for (const Spelling& spelling : kSpellings)
        if (startsWith(option, spelling.text)) return spelling;
    return {"", Kind::Other};
}

} // namespace

OptionKind kindOfOption(std::string_view option) { return spellingOf(trim(option)).kind; }

std::string_view takeOptionValue(const std::vector<std::string>& words, size_t& index) {
    const std::string_view option = trim(words[index]);
    std::string_view value = trim(option.substr(spellingOf(option).text.size()));
    if (startsWith(value, "=")) value.remove_prefix(1);
    if (!value.empty() || index + 1 == words.size()) return value;
    // As in -Xclang -include -Xclang file.
    if (index + 2 < words.size() && (words[index + 1] == "-Xclang" || words[index + 1] == "-Xpreprocessor") &&
        spellingOf(option).kind <= Kind::Dialect)
        ++index;
    return words[++index];
}

} // namespace orochi
