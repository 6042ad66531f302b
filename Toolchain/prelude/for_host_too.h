// Includes the built-in header that __ORO_HEADER names, so that host code can call its functions too.
#if defined(__OROCXX__)
#pragma clang system_header
#pragma clang force_cuda_host_device begin
#include __ORO_HEADER
#pragma clang force_cuda_host_device end
#else
#ifdef __GNUC__
#pragma GCC system_header
#endif
#include "plain.h"

#include __ORO_HEADER
#endif
#undef __ORO_HEADER
