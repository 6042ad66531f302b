// ORO_LOG=api: prints each call with its arguments and result.
#pragma once

#include "../core/table.h"

#include <cstring>
#include <string_view>

namespace orochi {

/// Steps through the parameters in a signature's text.
class ParameterCursor {
public:
    explicit ParameterCursor(const char* signature) : m_at(signature) {}

    bool next() { return (m_at = std::strchr(m_at + 1, ' ')) != nullptr; }
    char type() const { return m_at[1]; }
    char rule() const { return m_at[2]; }
    std::string_view name() const { return {m_at + 3, std::strcspn(m_at + 3, " ")}; }

private:
    const char* m_at;
};

inline std::string_view functionNameIn(const char* signature) {
    return {signature + 1, std::strcspn(signature + 1, " ")};
}

template <class T>
T* pointerIn(Word word) {
    return reinterpret_cast<T*>(word); // NOLINT(performance-no-int-to-ptr)
}

void traceCall(const char* signature, const Word* words, Word result);

} // namespace orochi
