#include "request.h"

#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/system.h"
#include "../../Orochi/platform/text.h"
#include "../jobs/installation.h"
#include "../jobs/plan.h"
#include "host_options.h"
#include "languages.h"
#include "option_table.h"
#include "words.h"

#include <algorithm>

namespace orochi::toolchain {
namespace {

using Form = Option::Form;

void expandResponseFiles(const Arguments& words, Arguments& expanded, int depth) {
    constexpr int kDeepest = 32;
    for (size_t i = 0; i < words.size(); ++i) {
        const std::string& word = words[i];
        const size_t equals = word.find('=');
        Arguments files;
        if (word.size() > 1 && word.front() == '@') {
            files = {word.substr(1)};
        } else if (const std::string name = word.substr(0, equals); name == "-optf" || name == "--options-file") {
            if (equals == std::string::npos && ++i == words.size()) throw Failure(word + " needs a value");
            files = splitPaths(equals == std::string::npos ? words[i] : word.substr(equals + 1));
        } else {
            expanded.push_back(word);
        }
        for (const std::string& file : files) {
            if (depth == kDeepest) throw Failure(concat("the response file ", file, " includes itself"));
            expandResponseFiles(readResponseFile(file), expanded, depth + 1);
        }
    }
}

struct Match {
    const Option* option = nullptr;
    std::string name;
    std::optional<std::string> value;
};

/// The longest name wins, so -lineinfo is no library and -odir no output.
Match findOption(const std::string& word) {
    Match best;
    for (const Option& option : optionTable()) {
        for (const std::string& name : split(option.names, " ")) {
            if (name.size() <= best.name.size() || !startsWith(word, name)) continue;
            const std::string rest = word.substr(name.size());
            if (option.form == Form::Family)
                best = {&option, name, word};
            else if (rest.empty())
                best = {&option, name, option.form == Form::Flag ? std::optional(rest) : std::nullopt};
            else if (rest.front() == '=' && option.form != Form::Flag)
                best = {&option, name, rest.substr(1)};
            else if (option.form == Form::Joined && !startsWith(name, "--"))
                best = {&option, name, rest};
        }
    }
    return best;
}

/// nvcc's -Werror and -O take the next word, and clang's take none.
std::string inFull(const Arguments& words, size_t at) {
    const std::string next = at + 1 < words.size() ? words[at + 1] : "";
    const bool isKind = !next.empty() && next.find_first_not_of("abcdefghijklmnopqrstuvwxyz-,") == std::string::npos &&
                        next.front() != '-' && !platform::exists(next);
    if (words[at] == "-Werror" && !isKind) return "-Werror=all-warnings";
    if (words[at] == "-O" && (next.size() != 1 || !isDigit(next.front()))) return "-O1";
    return words[at];
}

void parseWords(Request& request, const Arguments& words) {
    Arguments unknown;
    for (size_t i = 0; i < words.size(); ++i) {
        const std::string word = inFull(words, i);
        if (word.empty()) continue;
        if (word.front() != '-') {
            request.inputs.push_back({Input::Kind::File, word, request.language});
            continue;
        }
        Match match = findOption(word);
        if (!match.option) {
            unknown.push_back(word);
            continue;
        }
        if (!match.value && ++i == words.size()) throw Failure(word + " needs a value");
        std::string value = match.value.value_or(words[i]);
        // -Xcompiler -isystem -Xcompiler folder
        if (match.name == "-Xcompiler" && isAmong(value, " -isystem -include -Xlinker -Xclang -mllvm --param ") &&
            i + 2 < words.size() && words[i + 1] == match.name) {
            addHostOptions(request, {value, words[i += 2]});
            continue;
        }
        try {
            match.option->apply(request, value);
        } catch (const Failure& failure) {
            throw Failure(concat(word, ": ", failure.what()));
        }
    }
    if (!unknown.empty() && !request.forwardsUnknown)
        throw Failure(
            concat("unknown option ", unknown.front(), ". If it is the host compiler's, write -Xcompiler before it"));
    addHostOptions(request, unknown);
}

/// nvcc's -x also holds for the files before it.
void applyLastLanguage(Request& request) {
    const auto isNamed = [](const Input& input) { return !input.language.empty() && !isForLinker(input.text); };
    if (std::any_of(request.inputs.begin(), request.inputs.end(), isNamed)) return;
    for (Input& input : request.inputs)
        if (input.kind == Input::Kind::File) input.language = request.language;
}

bool isHipcc(const std::string& program) { return startsWith(lowercase(platform::fileNameOf(program)), "hipcc"); }

bool isOfHip(const std::string& word) {
    return word == "hip" || word == "-xhip" || endsWith(word, ".hip") || startsWith(word, "--offload-arch");
}

} // namespace

Request parseCommandLine(const std::string& program, const Arguments& words) {
    Request request;
    request.isHipcc = isHipcc(program);
    Arguments expanded;
    expandResponseFiles(words, expanded, 0);
    request.hasHipOptions = request.isHipcc || std::any_of(expanded.begin(), expanded.end(), isOfHip);
    request.options.hostTriple = nativeTriple();
    parseWords(request, expanded);
    applyLastLanguage(request);
    if (request.targets.list.empty()) request.targets.list = splitList(platform::variable("ORO_TARGETS"));
    return request;
}

} // namespace orochi::toolchain
