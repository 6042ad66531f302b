// Works out which headers a line can name through macros. Conditionals are never evaluated here: every definition
// that a macro has anywhere is tried, and the compiler picks among the outcomes by the definitions that it has seen.
#pragma once

#include "../../platform/function_ref.h"
#include "scanner.h"

#include <map>
#include <optional>
#include <unordered_map>

namespace orochi::compile {

class Macros {
public:
    /// One way in which a line can expand.
    struct Outcome {
        std::map<std::string, size_t> definitions; ///< the number of each macro's definition, or 0 for none
        Tokens tokens;
    };

    /// What stands for `__has_include(name)`, or for `__has_include_next(name)`.
    using HeaderTest = FunctionRef<std::string(const HeaderName& name, bool isNext)>;

    /// `line` is what follows #define, and must outlive this. Gives its number among the macro's definitions, from 1.
    size_t define(const Tokens& line);

    /// A macro of the compiler's own.
    void predefine(const std::string& name, const std::string& value);

    const std::vector<const Tokens*>& definitionsOf(const std::string& name) const;

    /// From here on, a macro that pastes tokens counts as able to make any name.
    void followPasting() { m_followsPasting = true; }

    /// Whether a condition can reach __has_include.
    bool testsHeaders(const Tokens& condition);

    /// These give nothing if the line has too many outcomes. A condition keeps the macros that test no header.
    std::optional<std::vector<Outcome>> expandInclude(const Tokens& line) const;
    std::optional<std::vector<Outcome>> expandCondition(const Tokens& line, const HeaderTest& test) const;

private:
    class Expansion;

    struct Macro {
        std::vector<const Tokens*> definitions;
        std::unordered_map<std::string, size_t> numbers;
    };

    std::optional<std::vector<Outcome>> enumerate(const Tokens& line, const HeaderTest* test) const;

    std::unordered_map<std::string, Macro> m_macros;
    std::unordered_map<std::string, Tokens> m_predefined;
    std::unordered_set<std::string> m_testing = {"__has_include", "__has_include_next"};
    bool m_isTestingCurrent = true, m_followsPasting = false;
};

} // namespace orochi::compile
