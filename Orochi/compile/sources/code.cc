#include "code.h"

#include "scanner.h"

#include <algorithm>

namespace orochi::compile {

void Code::add(std::string_view token, bool followsBlank) {
    m_tokens.push_back({token, 0, followsBlank});
    const size_t index = size() - 1;
    if (is(index, {"(", "[", "{"})) m_open.push_back(index);
    if (!is(index, {")", "]", "}"}) || m_open.empty()) return;
    m_tokens[m_open.back()].closer = static_cast<unsigned>(index);
    m_open.pop_back();
}

bool Code::isWord(size_t i) const { return isIdentifier((*this)[i]); }

bool Code::is(size_t i, std::initializer_list<std::string_view> choices) const {
    return std::find(choices.begin(), choices.end(), (*this)[i]) != choices.end();
}

std::string Code::spell(size_t begin, size_t end) const {
    std::string text;
    for (size_t i = begin; i < (std::min)(end, size()); ++i)
        text.append(i != begin && m_tokens[i].followsBlank ? " " : "").append(m_tokens[i].text);
    return text;
}

} // namespace orochi::compile
