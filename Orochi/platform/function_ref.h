// As C++26's std::function_ref: a callable that is only borrowed, for far less code than std::function.
#pragma once

#include <utility>

namespace orochi {

template <class Signature>
class FunctionRef;

template <class Result, class... Parameters>
class FunctionRef<Result(Parameters...)> {
public:
    template <class Callable>
    FunctionRef(const Callable& callable) // NOLINT(google-explicit-constructor)
        : m_callable(&callable), m_call([](const void* held, Parameters... arguments) -> Result {
              return (*static_cast<const Callable*>(held))(std::forward<Parameters>(arguments)...);
          }) {}

    Result operator()(Parameters... arguments) const {
        return m_call(m_callable, std::forward<Parameters>(arguments)...);
    }

private:
    const void* m_callable;
    Result (*m_call)(const void*, Parameters...);
};

} // namespace orochi
