/* How a function gets a vendor's name in the source and one of ours in the object, so that the real cudart or HIP can
 * be in the same process. */
#ifndef ORO_RUNTIME_CALLS_H
#define ORO_RUNTIME_CALLS_H

#include <stddef.h>

/* Each call that can use the default stream has a second symbol, so files of both kinds link together. For the same
 * reason the inline functions that lead to such a call are static. */
#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) || defined(HIP_API_PER_THREAD_DEFAULT_STREAM)
#define ORO_STREAMED(symbol) symbol##_ptsz
#else
#define ORO_STREAMED(symbol) symbol
#endif

#ifdef __cplusplus
#define ORO_OR(value) = value
#define ORO_LINKAGE extern "C"
#else
#define ORO_OR(value)
#define ORO_LINKAGE extern
#endif

#if (defined(__GNUC__) || defined(__clang__)) && !defined(ORO_NO_ASM_LABELS)
#define ORO_STATIC static __inline__
#define ORO_LABEL(symbol) __asm__(#symbol)
#define ORO_CALL(result, name, symbol, parameters, arguments) ORO_LINKAGE result name parameters ORO_LABEL(symbol);
#else
#define ORO_STATIC static __inline
#define ORO_CALL(result, name, symbol, parameters, arguments)                                                          \
    ORO_LINKAGE result symbol parameters;                                                                              \
    ORO_STATIC result name parameters { return symbol arguments; }
#endif

/* The dynamic shared memory that a block of some size needs. */
typedef size_t (*OroSharedMemoryOf)(void* context, int blockSize);

#endif
