// The operators that only vectors of integers have.
#pragma once

#include "vector_operators.h"

__ORO_VECTOR_OPERATOR(%, '%')
__ORO_VECTOR_OPERATOR(&, '&')
__ORO_VECTOR_OPERATOR(|, '|')
__ORO_VECTOR_OPERATOR(^, '^')
__ORO_VECTOR_OPERATOR(<<, '<')
__ORO_VECTOR_OPERATOR(>>, '>')
__ORO_VECTOR_SIGN(~, '~')
