// How Oro::Kernel passes its arguments, and compares them with the kernel's parameters.
#pragma once

#include "Error.h"

#include <cstring>
#include <initializer_list>
#include <type_traits>
#include <vector>

namespace Oro::detail {

/// The base of what stands for a handle or a pointer in a launch, which its `kernelArgument` gives.
struct StandsForArgument {};

template <class T>
decltype(auto) kernelArgument(const T& value) {
    if constexpr (std::is_base_of_v<StandsForArgument, T>)
        return value.kernelArgument();
    else
        return value;
}

template <class T>
constexpr bool kIsAddress = std::is_pointer_v<T> || std::is_null_pointer_v<T>;

template <class T>
constexpr oroParameter parameterFor() {
    constexpr bool kIsInteger = std::is_integral_v<T> || std::is_enum_v<T> || kIsAddress<T>;
    constexpr bool kIsFloat = std::is_same_v<T, float> || std::is_same_v<T, double>;
    return {kIsInteger ? oroParameterKindInteger
            : kIsFloat ? oroParameterKindFloat
                       : oroParameterKindOther,
            sizeof(T)}; // NOLINT(bugprone-sizeof-expression)
}

template <class T>
constexpr const char* nameOfType() {
    if (kIsAddress<T>) return "a pointer";
    if (std::is_same_v<T, bool>) return "a bool";
    if (std::is_enum_v<T>) return "an enumeration";
    if (std::is_floating_point_v<T>) return std::is_same_v<T, float> ? "a float" : "a double";
    if (!std::is_integral_v<T>) return "a struct";
    constexpr const char* kNames[][2] = {{"an unsigned char", "a char"},
                                         {"an unsigned short", "a short"},
                                         {"an unsigned int", "an int"},
                                         {"a size_t or uint64_t", "an int64_t"}};
    constexpr unsigned kSize = parameterFor<T>().size;
    return kNames[kSize >= 8 ? 3 : kSize / 2][std::is_signed_v<T>];
}

inline std::string describeParameter(oroParameter parameter) {
    if (parameter.kind == oroParameterKindFloat) return parameter.size == 4 ? "a float" : "a double";
    if (parameter.kind != oroParameterKindInteger) return "a value of " + std::to_string(parameter.size) + " bytes";
    return parameter.size == 8   ? "a pointer or a 64-bit integer"
           : parameter.size == 4 ? "an int or an unsigned int"
           : parameter.size == 2 ? "a short or an unsigned short"
                                 : "a char or a bool";
}

struct Argument {
    oroParameter type;
    const char* typeName;
    const void* value;

    bool hasOnlyByte(char byte, size_t first) const {
        for (size_t i = first; i < type.size; ++i)
            if (static_cast<const char*>(value)[i] != byte) return false;
        return true;
    }

    /// Whether the kernel reads from these bytes the value that the caller means.
    bool suits(oroParameter parameter, bool mayBeWider) const {
        if (type.size == parameter.size)
            return type.kind == parameter.kind || type.kind == oroParameterKindOther ||
                   parameter.kind == oroParameterKindOther ||
                   (hasOnlyByte(0, 0) && (parameter.kind == oroParameterKindFloat || parameter.size < 8));
        return mayBeWider && type.size > parameter.size && type.kind == oroParameterKindInteger &&
               parameter.kind == oroParameterKindInteger &&
               (hasOnlyByte(0, parameter.size) || hasOnlyByte(static_cast<char>(-1), parameter.size));
    }
};

/// A kernel's parameters, where they are known.
class Signature {
public:
    Signature() = default;

    Signature(oroProgram program, const char* name, oroFunction_t function) {
        const ExpectedFailures expected;
        size_t count = 0, offset = 0, size = 0;
        m_isKnown = oroProgramGetParameters(nullptr, 0, &count, program, name) == oroSuccess;
        m_parameters.resize(count);
        if (count != 0)
            check(oroProgramGetParameters(m_parameters.data(), count, &count, program, name),
                  "oroProgramGetParameters");
        // Where the driver cannot tell sizes, a program may count on passing a size_t for an int.
        m_takesWiderIntegers = oroFuncGetParamInfo(function, 0, &offset, &size) != oroSuccess;
    }

    template <class... Values>
    void require(const std::string& kernel, const Values&... values) const {
        static constexpr oroParameter kGiven[] = {parameterFor<Values>()..., {}};
        if (m_isKnown && (m_parameters.size() != sizeof...(Values) ||
                          (sizeof...(Values) != 0 &&
                           std::memcmp(kGiven, m_parameters.data(), sizeof...(Values) * sizeof(oroParameter)) != 0)))
            judge(kernel, {Argument{parameterFor<Values>(), nameOfType<Values>(), std::addressof(values)}...});
    }

private:
    void judge(const std::string& kernel, std::initializer_list<Argument> arguments) const {
        if (arguments.size() != m_parameters.size())
            refuseLaunch(kernel, arguments,
                         "it takes " + std::to_string(m_parameters.size()) + " arguments, not " +
                             std::to_string(arguments.size()));
        for (size_t i = 0; i < m_parameters.size(); ++i)
            if (const Argument& argument = arguments.begin()[i]; !argument.suits(m_parameters[i], m_takesWiderIntegers))
                refuseLaunch(kernel, arguments,
                             "argument " + std::to_string(i + 1) + " is " + argument.typeName +
                                 ", and the kernel takes " + describeParameter(m_parameters[i]));
    }

    [[noreturn]] void refuseLaunch(const std::string& kernel, std::initializer_list<Argument> arguments,
                                   const std::string& reason) const {
        std::string taken, given;
        for (const oroParameter& parameter : m_parameters)
            taken += (taken.empty() ? "" : ", ") + std::to_string(parameter.size);
        for (const Argument& argument : arguments)
            given += (given.empty() ? "" : ", ") + std::to_string(argument.type.size);
        refuse(("launching " + kernel).c_str(),
               reason + "; its parameters have the sizes (" + taken + ") and the arguments (" + given + ')');
    }

    std::vector<oroParameter> m_parameters;
    bool m_isKnown = false, m_takesWiderIntegers = false;
};

} // namespace Oro::detail
