// What every tool's main does, and the command lines of the tools that must build with no package.
#pragma once

#include <Orochi/platform/system.h>
#include <Orochi/platform/text.h>

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdio>
#include <exception>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace orochi {

struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct HelpRequest : std::exception {};

struct Argument {
    std::string option; ///< empty for an operand
    std::string value;  ///< empty for a flag
};

enum class Operands { Anywhere, EndTheOptions };

/// Takes `--flag`, `--option VALUE`, `--option=VALUE`, `-o VALUE` and `-oVALUE`. All words after `--` are operands.
inline std::vector<Argument> parseArguments(const std::vector<std::string>& words,
                                            std::initializer_list<std::string_view> flags,
                                            std::initializer_list<std::string_view> optionsWithValues = {},
                                            Operands operands = Operands::Anywhere) {
    std::vector<Argument> arguments;
    auto word = words.begin();
    while (word != words.end()) {
        const std::string& given = *word++;
        if (given == "--") break;
        if (given == "--help" || given == "-h") throw HelpRequest();
        if (!startsWith(given, "-")) {
            arguments.push_back({"", given});
            if (operands == Operands::EndTheOptions) break;
            continue;
        }
        const bool isLong = startsWith(given, "--");
        const std::string option = given.substr(0, isLong ? given.find('=') : 2);
        const auto isIn = [&](const auto& list) { return std::find(list.begin(), list.end(), option) != list.end(); };
        std::string value;
        if (isIn(optionsWithValues)) {
            if (option != given)
                value = given.substr(option.size() + (isLong ? 1 : 0));
            else if (word != words.end())
                value = *word++;
            if (value.empty()) throw UsageError(option + " needs a value");
        } else if (!isIn(flags)) {
            throw UsageError("unknown option " + given);
        } else if (option != given) {
            throw UsageError(option + " takes no value");
        }
        arguments.push_back({option, value});
    }
    for (; word != words.end(); ++word) arguments.push_back({"", *word});
    return arguments;
}

inline int numberFor(std::string_view option, std::string_view text, int least, int most) {
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error == std::errc() && end == text.data() + text.size() && number >= least && number <= most) return number;
    throw UsageError(concat(option, " needs a number from ", least, " to ", most, ", not \"", text, '"'));
}

/// `run` gets the arguments and gives the exit status. What it throws becomes a message.
inline int runTool(const char* name, const char* usage, int argc, char** argv,
                   int (*run)(const std::vector<std::string>&)) try {
    return run(platform::programArguments(argc, argv));
} catch (const HelpRequest&) {
    std::fputs(usage, stdout);
    return 0;
} catch (const UsageError& error) {
    std::fprintf(stderr, "%s: %s\n%s", name, error.what(), usage);
    return 2;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", name, error.what());
    return 1;
}

} // namespace orochi
