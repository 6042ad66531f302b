#include "macros.h"

#include "../../platform/text.h"

#include <algorithm>

namespace orochi::compile {
namespace {

constexpr size_t kMaxOutcomes = 4096;
constexpr size_t kMaxExpandedTokens = size_t{1} << 20U;
constexpr size_t kMaxArgumentDepth = 200;

bool takesArguments(const Tokens& definition) {
    return definition.size() > 1 && definition[1].text == "(" && !definition[1].followsBlank;
}

struct Parameters {
    std::vector<std::string> names;
    bool isVariadic = false;
    size_t body = 1;

    explicit Parameters(const Tokens& definition) {
        if (!takesArguments(definition)) return;
        for (body = 2; body < definition.size() && definition[body].text != ")"; ++body) {
            const std::string& text = definition[body].text;
            if (text == "." && !isVariadic && !isIdentifier(definition[body - 1].text))
                names.emplace_back("__VA_ARGS__");
            isVariadic |= text == ".";
            if (isIdentifier(text)) names.push_back(text);
        }
        ++body;
    }
};

} // namespace

/// One expansion of a line. Its nth macro takes the definition that the nth choice names.
class Macros::Expansion {
public:
    struct Choice {
        size_t taken, last;
    };

    Expansion(const Macros& macros, std::vector<Choice>& choices, size_t& budget, const HeaderTest* test)
        : m_macros(macros), m_choices(choices), m_budget(budget), m_test(test) {}

    std::optional<Outcome> run(const Tokens& line) {
        Tokens tokens = expand(line, m_test != nullptr, 0);
        if (!m_isPossible) return std::nullopt;
        return Outcome{std::move(m_definitions), std::move(tokens)};
    }

private:
    // Tokens wait in reverse order. One with no text marks the end of the innermost macro.
    bool skipToToken(Tokens& waiting) {
        for (; !waiting.empty() && waiting.back().text.empty(); waiting.pop_back()) m_active.pop_back();
        return !waiting.empty();
    }

    bool nextIs(Tokens& waiting, std::string_view text) { return skipToToken(waiting) && waiting.back().text == text; }

    static Token pop(Tokens& waiting) {
        Token token = std::move(waiting.back());
        waiting.pop_back();
        return token;
    }

    const Tokens* choose(const std::string& name) {
        const std::vector<const Tokens*>& definitions = m_macros.definitionsOf(name);
        if (!definitions.empty()) {
            const size_t position = m_definitions.size();
            const auto [chosen, isNew] = m_definitions.try_emplace(name);
            if (isNew && position == m_choices.size()) m_choices.push_back({0, definitions.size()});
            if (isNew) chosen->second = m_choices[position].taken;
            if (chosen->second != 0) return definitions[chosen->second - 1];
        }
        const auto predefined = m_macros.m_predefined.find(name);
        return predefined == m_macros.m_predefined.end() ? nullptr : &predefined->second;
    }

    std::vector<Tokens> readArguments(Tokens& waiting, size_t most) {
        waiting.pop_back();
        std::vector<Tokens> arguments(1);
        for (int depth = 0; skipToToken(waiting);) {
            Token token = pop(waiting);
            if (token.text == ")" && depth-- == 0) return arguments;
            depth += token.text == "(" ? 1 : 0;
            if (token.text == "," && depth == 0 && arguments.size() < most)
                arguments.emplace_back();
            else
                arguments.back().push_back(std::move(token));
        }
        m_isPossible = false;
        return arguments;
    }

    Tokens substitute(const Tokens& definition, const Parameters& parameters, const std::vector<Tokens>& arguments,
                      size_t depth) {
        const auto argumentAt = [&](size_t i) -> const Tokens* {
            if (i >= definition.size()) return nullptr;
            const auto found = std::find(parameters.names.begin(), parameters.names.end(), definition[i].text);
            return found == parameters.names.end() ? nullptr
                                                   : &arguments[static_cast<size_t>(found - parameters.names.begin())];
        };
        Tokens result;
        bool pastes = false, wasEmpty = true;
        for (size_t i = parameters.body; i < definition.size(); ++i) {
            if (definition[i].text == "##") {
                pastes = true;
                continue;
            }
            Tokens part = {definition[i]};
            const bool followsBlank = definition[i].followsBlank;
            const bool isPasted = pastes || (i + 1 < definition.size() && definition[i + 1].text == "##");
            if (definition[i].text == "#" && argumentAt(i + 1))
                part = {{concat('"', spell(*argumentAt(++i)), '"')}};
            else if (const Tokens* argument = argumentAt(i))
                part = isPasted ? *argument : expand(*argument, false, depth + 1);
            const bool joins = pastes && !wasEmpty && !part.empty();
            if (joins) result.back().text += part.front().text;
            if (!part.empty()) part.front().followsBlank = followsBlank;
            result.insert(result.end(), part.begin() + (joins ? 1 : 0), part.end());
            wasEmpty = part.empty() && (!pastes || wasEmpty);
            pastes = false;
        }
        return result;
    }

    Token testHeader(const Token& keyword, Tokens& waiting, size_t depth) {
        const Tokens operand = readArguments(waiting, 1).front();
        const HeaderName name = readHeaderName(expand(operand, false, depth + 1));
        m_isPossible &= !name.name.empty();
        return {m_isPossible ? (*m_test)(name, keyword.text != "__has_include") : "0", true};
    }

    bool replace(const Token& name, Tokens& waiting, size_t depth) {
        if (std::count(m_active.begin(), m_active.end(), name.text) != 0) return false;
        const Tokens* definition = choose(name.text);
        // In a condition, calling what is not a macro would be an error.
        if (!definition && m_test && m_macros.m_testing.count(name.text) != 0 && nextIs(waiting, "("))
            m_isPossible = false;
        if (!definition || (takesArguments(*definition) && !nextIs(waiting, "("))) return false;
        const Parameters parameters(*definition);
        std::vector<Tokens> arguments;
        if (takesArguments(*definition))
            arguments = readArguments(waiting, parameters.isVariadic ? parameters.names.size() : SIZE_MAX);
        arguments.resize(parameters.names.size());
        Tokens body = substitute(*definition, parameters, arguments, depth);
        if (!body.empty()) body.front().followsBlank = name.followsBlank;
        m_active.push_back(name.text);
        waiting.emplace_back();
        waiting.insert(waiting.end(), body.rbegin(), body.rend());
        return true;
    }

    Tokens expand(const Tokens& line, bool onlyTesting, size_t depth) {
        const size_t outerMacros = m_active.size();
        Tokens waiting(line.rbegin(), line.rend());
        Tokens result;
        while (m_isPossible && skipToToken(waiting)) {
            const size_t cost = 1 + waiting.back().text.size() / 64;
            m_budget -= depth > kMaxArgumentDepth ? m_budget : (std::min)(cost, m_budget);
            m_isPossible = m_budget != 0;
            const Token token = pop(waiting);
            if (m_test && isHeaderTest(token.text) && nextIs(waiting, "(")) {
                result.push_back(testHeader(token, waiting, depth));
            } else if (m_test && token.text == "defined") {
                result.push_back(token);
                if (nextIs(waiting, "(")) result.push_back(pop(waiting));
                if (skipToToken(waiting)) result.push_back(pop(waiting));
            } else if ((onlyTesting && m_macros.m_testing.count(token.text) == 0) || !replace(token, waiting, depth)) {
                result.push_back(token);
            }
        }
        m_active.resize(outerMacros);
        return result;
    }

    const Macros& m_macros;
    std::vector<Choice>& m_choices;
    size_t& m_budget;
    const HeaderTest* m_test;
    std::map<std::string, size_t> m_definitions;
    std::vector<std::string> m_active;
    bool m_isPossible = true;
};

size_t Macros::define(const Tokens& line) {
    // Sources define a stand-in for compilers that lack the test, and all of ours have it.
    if (isHeaderTest(line.front().text)) return 0;
    Macro& macro = m_macros[line.front().text];
    const auto [entry, isNew] = macro.numbers.try_emplace(spell(line), macro.definitions.size() + 1);
    if (isNew) macro.definitions.push_back(&line);
    m_isTestingCurrent &= !isNew;
    return entry->second;
}

void Macros::predefine(const std::string& name, const std::string& value) {
    m_predefined[name] = {{name}, {value, true}};
}

const std::vector<const Tokens*>& Macros::definitionsOf(const std::string& name) const {
    static const std::vector<const Tokens*>* const kNone = new std::vector<const Tokens*>;
    const auto found = m_macros.find(name);
    return found == m_macros.end() ? *kNone : found->second.definitions;
}

bool Macros::testsHeaders(const Tokens& condition) {
    if (!m_isTestingCurrent) {
        std::unordered_multimap<std::string_view, const std::string*> users;
        for (const auto& [name, macro] : m_macros)
            for (const Tokens* definition : macro.definitions)
                for (const Token& token : *definition)
                    if (isHeaderTest(token.text) || m_macros.count(token.text) != 0)
                        users.emplace(token.text, &name);
                    else if (m_followsPasting && token.text == "##")
                        m_testing.insert(name);
        for (std::vector<std::string> found(m_testing.begin(), m_testing.end()); !found.empty();) {
            const auto [first, last] = users.equal_range(found.back());
            found.pop_back();
            for (auto user = first; user != last; ++user)
                if (m_testing.insert(*user->second).second) found.push_back(*user->second);
        }
        m_isTestingCurrent = true;
    }
    return std::any_of(condition.begin(), condition.end(),
                       [&](const Token& t) { return m_testing.count(t.text) != 0; });
}

std::optional<std::vector<Macros::Outcome>> Macros::enumerate(const Tokens& line, const HeaderTest* test) const {
    std::vector<Outcome> outcomes;
    std::vector<Expansion::Choice> choices;
    size_t budget = kMaxExpandedTokens;
    for (size_t tries = 0; tries < kMaxOutcomes && budget != 0; ++tries) {
        if (std::optional<Outcome> outcome = Expansion(*this, choices, budget, test).run(line))
            outcomes.push_back(std::move(*outcome));
        while (!choices.empty() && choices.back().taken == choices.back().last) choices.pop_back();
        if (choices.empty() && budget != 0) return outcomes;
        if (!choices.empty()) ++choices.back().taken;
    }
    return std::nullopt;
}

std::optional<std::vector<Macros::Outcome>> Macros::expandInclude(const Tokens& line) const {
    return enumerate(line, nullptr);
}

std::optional<std::vector<Macros::Outcome>> Macros::expandCondition(const Tokens& line, const HeaderTest& test) const {
    return enumerate(line, &test);
}

} // namespace orochi::compile
