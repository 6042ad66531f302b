// What the generated entry points call.
#pragma once

#include "adapters.h"
#include "devices.h"
#include "loading.h"
#include "nvidia.h"
#include "owners.h"
#include "results.h"
#include "structs.gen.h"

namespace orochi::runtime {

/// Between two APIs' types for the same bits.
template <class To, class From>
To as(From from) {
    if constexpr (std::is_class_v<To>) {
        To to;
        copyField(to, from);
        return to;
    } else if constexpr (std::is_pointer_v<To> || std::is_pointer_v<From>) {
        return (To)from; // it may also drop a const that one API lacks
    } else {
        return static_cast<To>(from);
    }
}

/// A struct that a call reads, in Orochi's layout.
template <class Ours>
class Input {
public:
    template <class Theirs>
    explicit Input(const Theirs* given) : m_isGiven(given != nullptr) {
        if (given) convert(m_value, *given);
    }

    operator const Ours*() const { return m_isGiven ? &m_value : nullptr; }

private:
    Ours m_value{};
    bool m_isGiven;
};

/// A struct that a call writes. The caller's is filled at the end of the statement.
template <class Ours, class Theirs>
class Output {
public:
    explicit Output(Theirs* given) : m_given(given) {}
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;

    ~Output() {
        if (m_given) convert(*m_given = {}, m_value);
    }

    operator Ours*() { return m_given ? &m_value : nullptr; }

private:
    Ours m_value{};
    Theirs* m_given;
};

/// For the run-time compiler, which is the current device's, and works without one too.
inline void enterIfPossible() {
    if (hasAnyDevice()) enter();
}

/// Makes a call in the thread's default stream a blocking one.
inline oroError_t waited(oroError_t result) {
    return result == oroSuccess ? oroStreamSynchronize(oroStreamPerThread) : result;
}

} // namespace orochi::runtime
