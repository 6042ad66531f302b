// HIP's prototypes, so that the compiler checks each function that this library exports.
#pragma once

#define HIPEW_NO_FUNCTION_MACROS
#include "../Orochi/abi/hip.h"

#pragma GCC visibility push(default)
extern "C" {

// NOLINTBEGIN(bugprone-macro-parentheses): a declarator cannot be parenthesised
#define ORO_DECLARE_RUNTIME(result, name, parameters) result hip##name parameters;
#define ORO_DECLARE_COMPILER(result, name, parameters) result hiprtc##name parameters;
// NOLINTEND(bugprone-macro-parentheses)
HIPEW_RUNTIME_FUNCTIONS(ORO_DECLARE_RUNTIME)
HIPEW_COMPILER_FUNCTIONS(ORO_DECLARE_COMPILER)

/// As cuFuncGetParamInfo, which HIP lacks.
hipError_t hipFuncGetParamInfo(hipFunction_t function, size_t index, size_t* offset, size_t* size);

/// An oroParameterKind.
int hipFuncGetParamKind(hipFunction_t function, size_t index);

/// A text that ends with the kernel's parameters as its compiler spells them, or an empty one.
const char* hipFuncGetPrototype(hipFunction_t function);
}
#pragma GCC visibility pop
