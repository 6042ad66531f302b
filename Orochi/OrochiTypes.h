/* The types and constants of the C API. Include Orochi.h instead of this file. */
#ifndef OROCHI_TYPES_H
#define OROCHI_TYPES_H

/* Beside a vendor's compiler or HIP's own headers, none of HIP's names may be declared. */
#if defined(__CUDACC__) || defined(__HIPCC__) || defined(HIP_INCLUDE_HIP_HIP_RUNTIME_API_H)
#ifdef __HIPCC__
#include <hip/hip_runtime_api.h>
#endif
#include "OrochiOwnNames.gen.h"
#include "abi/export.h"
#else
#include "abi/hip.h"

#include "OrochiNames.gen.h"
#endif

typedef unsigned int oroU32;

/** A context of either vendor. oroCtx_t is the vendor's own handle. */
typedef struct ioroCtx_t* oroCtx;

/** An array of pointers. C has no pointer type that takes both void** and const void**, other than this. */
#ifdef __cplusplus
typedef const void* const* oroLaunchArguments;
#else
typedef const void* oroLaunchArguments;
#endif

/** The components that can be loaded, as a mask. */
typedef enum oroApi HIPEW_INT {
    ORO_API_AUTOMATIC = 1,
    ORO_API_HIPDRIVER = 2,
    ORO_API_HIPRTC = 4,
    ORO_API_HIP = ORO_API_HIPDRIVER | ORO_API_HIPRTC,
    ORO_API_CUDADRIVER = 8,
    ORO_API_CUDARTC = 16,
    ORO_API_CUDA = ORO_API_CUDADRIVER | ORO_API_CUDARTC
} oroApi;

/** Results of oroInitialize, which returns only the first two. */
enum { ORO_SUCCESS = 0, ORO_ERROR_OPEN_FAILED = -1, ORO_ERROR_ATEXIT_FAILED = -2, ORO_ERROR_OLD_DRIVER = -3 };

/** The result of an orortc call when the vendor's compiler is not installed or did not load. */
#define ORORTC_ERROR_COMPILER_NOT_FOUND ((orortcResult)1000)

/** As hipErrorInvalidChannelDescriptor, which HIP 7 has added. */
#define oroErrorInvalidChannelDescriptor ((oroError_t)911)

/** What came of one step in loading or starting a component. Later releases may add values. */
typedef enum oroLoadOutcome HIPEW_INT {
    oroLoadOutcomeLoaded = 0,
    oroLoadOutcomeDeferred = 1, /**< a compiler, which loads on first use */
    oroLoadOutcomeSkipped = 2,  /**< ruled out by a variable or an argument */
    oroLoadOutcomeNotFound = 3,
    oroLoadOutcomeOpenFailed = 4, /**< the file exists and the system would not load it */
    oroLoadOutcomeRejected = 5,   /**< it loaded, and is a stub, too old or another library */
    oroLoadOutcomeStarted = 6,
    oroLoadOutcomeStartFailed = 7 /**< also when it has no device */
} oroLoadOutcome;

/* The library owns the records below and hands out pointers, so that later releases can add members.
 * Their strings are UTF-8 and never null. */

/** One step in loading or starting a component. */
typedef struct oroLoadAttempt {
    oroApi component; /**< one bit, or ORO_API_AUTOMATIC for a note about all of them */
    oroLoadOutcome outcome;
    const char* path;
    const char* message; /**< the system's or the vendor's words, and the remedy if one is known */
    const char* version;
} oroLoadAttempt;

/** A vendor's runtime. */
typedef struct oroBackendInfo {
    const char* name; /**< "HIP" or "CUDA" */
    const char* path;
    const char* version;
    int versionMajor;
    int versionMinor;
    int deviceCount;
    oroError_t status;   /**< oroSuccess when it started and has a device */
    const char* message; /**< otherwise, why not */
} oroBackendInfo;

/** A vendor's run-time compiler. */
typedef struct oroCompilerInfo {
    const char* name; /**< "hiprtc" or "nvrtc" */
    const char* path;
    const char* version; /**< for hiprtc, that of the HIP release; empty when unknown */
    int versionMajor;
    int versionMinor;
} oroCompilerInfo;

/** A failure, with the vendor's own account of it. */
typedef struct oroErrorInfo {
    oroError_t error;           /**< oroSuccess if an orortc call failed, or nothing has */
    orortcResult compilerError; /**< set if an orortc call failed */
    const char* message;
    const char* nativeCall; /**< the vendor's function; empty if Orochi refused the call itself */
    const char* nativeName; /**< the vendor's name for its code */
    int nativeCode;
} oroErrorInfo;

/** Flags of oroDiagnose. */
typedef enum oroDiagnoseFlags HIPEW_INT {
    oroDiagnoseJson = 1,
    oroDiagnoseListOnly = 2 /**< only the devices, or why there are none; nothing is compiled or launched */
} oroDiagnoseFlags;

/** Kernels loaded into one context. */
typedef struct ioroProgram_t* oroProgram;

/** A program that is being compiled in the background. */
typedef struct ioroPendingProgram_t* oroPendingProgram;

/** Options with one spelling for all compilers, as a mask. */
typedef enum oroCompileFlags HIPEW_INT {
    oroCompileFastMath = 1,       /**< floats may flush subnormals and be approximated, as with nvcc's option */
    oroCompileLineInfo = 2,       /**< source lines for profilers and sanitizers */
    oroCompileBufferedPrintf = 4, /**< on HIP 5.7 and later, a printf that needs no hostcall */
    oroCompileNoDiskCache = 8,
    oroCompileNoAdditions = 16, /**< only the compiler's own language: no built-in or toolkit header but Orochi's own */
    oroCompileParameterTypes =
        32 /**< for oroProgramGetParameters on AMD, where a few sources are then parsed once more */
} oroCompileFlags;

/** What oroProgramBuild compiles. Start from ORO_PROGRAM_DESC_INIT. */
typedef struct oroProgramDesc {
    size_t structSize;          /**< lets later releases add members */
    const char* source;         /**< null to read `path` */
    size_t sourceSize;          /**< 0 if `source` is terminated */
    const char* path;           /**< names the source in messages; its folder is searched for quoted includes */
    const char* const* options; /**< in the vendor's spelling; -I and -D work everywhere */
    size_t optionCount;
    const char* const* headerNames;
    const char* const* headers;
    size_t headerCount;
    const char* const* nameExpressions; /**< such as "scale<float>" */
    size_t nameExpressionCount;
    unsigned int flags;         /**< oroCompileFlags */
    const char* cacheDirectory; /**< null or empty for the default */
    const void* scope;          /**< equal programs with the same scope share a module, and so its variables */
} oroProgramDesc;

/** How a kernel reads a parameter's bytes. */
typedef enum oroParameterKind HIPEW_INT {
    oroParameterKindOther = 0,   /**< a struct, or unknown */
    oroParameterKindInteger = 1, /**< also a pointer, a bool or an enumeration */
    oroParameterKindFloat = 2    /**< a float or a double */
} oroParameterKind;

/** A parameter of a kernel. */
typedef struct oroParameter {
    oroParameterKind kind;
    unsigned int size;
} oroParameter;

/** Is given a program's name by oroBundleListPrograms. */
typedef void (*oroProgramVisitor)(const char* name, void* userData);

/** An empty oroProgramDesc. */
#define ORO_PROGRAM_DESC_INIT                                                                                          \
    { sizeof(oroProgramDesc), NULL, 0, NULL, NULL, 0, NULL, NULL, 0, NULL, 0, 0, NULL, NULL }

/* The rest keeps names from AMD's Orochi that have no HIP spelling, or are enumerations where HIP has macros. */

/** Flags of oroEventCreateWithFlags. */
typedef enum oroEvent_flags HIPEW_INT {
    oroEventDefault = 0,
    oroEventBlockingSync = 1,
    oroEventDisableTiming = 2,
    oroEventInterprocess = 4
} oroEvent_flags;

/** Flags of oroMallocManaged and oroStreamAttachMemAsync. */
typedef enum oroManagedMemoryAttachFlags HIPEW_INT {
    oroMemAttachGlobal = 1,
    oroMemAttachHost = 2,
    oroMemAttachSingle = 4
} oroManagedMemoryAttachFlags;

/** Values of oroFuncAttributePreferredSharedMemoryCarveout. */
typedef enum PPshared_carveout HIPEW_INT {
    ORO_SHAREDMEM_CARVEOUT_DEFAULT = 0,
    ORO_SHAREDMEM_CARVEOUT_MAX_SHARED = 100,
    ORO_SHAREDMEM_CARVEOUT_MAX_L1 = 0
} PPshared_carveout;

/** The values of oroMemoryAdvise in the driver API's spelling. */
typedef enum PPmem_advise HIPEW_INT {
    ORO_MEM_ADVISE_SET_READ_MOSTLY = 1,
    ORO_MEM_ADVISE_UNSET_READ_MOSTLY = 2,
    ORO_MEM_ADVISE_SET_PREFERRED_LOCATION = 3,
    ORO_MEM_ADVISE_UNSET_PREFERRED_LOCATION = 4,
    ORO_MEM_ADVISE_SET_ACCESSED_BY = 5,
    ORO_MEM_ADVISE_UNSET_ACCESSED_BY = 6
} PPmem_advise;

/** The values of oroMemRangeAttribute in the driver API's spelling. */
typedef enum PPmem_range_attribute HIPEW_INT {
    ORO_MEM_RANGE_ATTRIBUTE_READ_MOSTLY = 1,
    ORO_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION = 2,
    ORO_MEM_RANGE_ATTRIBUTE_ACCESSED_BY = 3,
    ORO_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION = 4
} PPmem_range_attribute;

/** As hipExternalMemoryDedicated. */
#define ORO_EXTERNAL_MEMORY_DEDICATED oroExternalMemoryDedicated

#endif
