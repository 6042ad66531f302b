/* Sort, scan, reduce, select and partition on the current context's device. C++ programs have Primitives.h.
 *
 * Calls are asynchronous on their stream and can be captured in a graph. Pointers are device pointers, aligned to
 * their element. A call with a bad argument writes nothing, and oroGetLastErrorInfo says why. */
#ifndef OROCHI_PRIMITIVES_H
#define OROCHI_PRIMITIVES_H

#include "../Orochi/Orochi.h"

#if defined(ORO_SHARED) && defined(_WIN32) && defined(ORO_BUILDING_PRIMITIVES)
#define ORO_PRIMITIVES_EXPORT __declspec(dllexport)
#else
#define ORO_PRIMITIVES_EXPORT ORO_EXPORT
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** Owns the scratch of calls that bring none, apart for each stream. Threads may share one. */
typedef struct ioroPrimitives_t* oroPrimitives;

/** The type of keys and items. */
typedef enum oroDataType HIPEW_INT {
    oroDataTypeUint32,
    oroDataTypeInt32,
    oroDataTypeFloat32,
    oroDataTypeUint64,
    oroDataTypeInt64,
    oroDataTypeFloat64
} oroDataType;

/** The caller's scratch, with any content. With null `memory`, a call only sets `size` to what it needs. */
typedef struct oroScratch {
    void* memory;
    size_t size;
} oroScratch;

/** Flags of a sort. */
typedef enum oroSortFlags HIPEW_INT {
    oroSortDescending = 1,
    oroSortOverwriteInput = 2 /**< the input serves as scratch, which saves memory and may cost a copy */
} oroSortFlags;

/** A stable sort. Floats order by their bits: -NaN, -infinity, ..., -0, +0, ..., infinity, NaN. */
typedef struct oroSortDesc {
    size_t structSize; /**< sizeof(oroSortDesc) */
    oroDataType keyType;
    size_t valueSize; /**< 0, 4 or 8 */
    const void* keysIn;
    void* keysOut; /**< equal to keysIn, and valuesOut to valuesIn, to sort in place */
    const void* valuesIn;
    void* valuesOut;
    uint64_t count;
    unsigned int beginBit; /**< only these bits count, up to but not including endBit */
    unsigned int endBit;
    unsigned int flags; /**< oroSortFlags */
} oroSortDesc;

/** The usual operators. Any other is an associative expression in `a` and `b`. */
#define ORO_OPERATOR_SUM "a + b"
#define ORO_OPERATOR_MIN "b < a ? b : a"
#define ORO_OPERATOR_MAX "a < b ? b : a"

/** A scan or a reduction. A reduction's operator must also commute. */
typedef struct oroCombineDesc {
    size_t structSize; /**< sizeof(oroCombineDesc) */
    oroDataType type;
    const void* input;
    void* output; /**< a scan's may be its input; a reduction's is one item */
    uint64_t count;
    const char* operation; /**< null for the sum */
    const void* initial;   /**< one item on the host, or null for none; an exclusive scan then starts from zero */
} oroCombineDesc;

/** A selection or a partition, which keeps the items' order. It has either `flags` or `predicate`. */
typedef struct oroSelectDesc {
    size_t structSize; /**< sizeof(oroSelectDesc) */
    oroDataType type;
    const void* input;
    void* output; /**< with room for `count` items; a selection's may be its input */
    uint64_t count;
    uint64_t* selectedCount;    /**< on the device; may be null */
    const unsigned char* flags; /**< one for each item */
    const char* predicate;      /**< an expression in `x` and `argument` */
    const void* argument;       /**< one item on the host, or null for zero */
} oroSelectDesc;

/** Compiles and allocates nothing. */
ORO_PRIMITIVES_EXPORT oroError_t oroPrimitivesCreate(oroPrimitives* primitives);

/** Frees its scratch, which graphs captured with it use too. */
ORO_PRIMITIVES_EXPORT oroError_t oroPrimitivesDestroy(oroPrimitives primitives);

/** Makes the process take kernels from a bundle of `orocc --primitives`. The bytes are copied. */
ORO_PRIMITIVES_EXPORT oroError_t oroPrimitivesUseBundle(const void* bundle, size_t size);

/** Sorts keys, or keys with values. `scratch` may be null. */
ORO_PRIMITIVES_EXPORT oroError_t oroSort(oroPrimitives primitives, const oroSortDesc* desc, oroScratch* scratch,
                                         oroStream_t stream);

/** Output i combines the inputs up to and including i. It takes no initial value. */
ORO_PRIMITIVES_EXPORT oroError_t oroInclusiveScan(oroPrimitives primitives, const oroCombineDesc* desc,
                                                  oroScratch* scratch, oroStream_t stream);

/** Output i combines the initial value and the inputs before i. */
ORO_PRIMITIVES_EXPORT oroError_t oroExclusiveScan(oroPrimitives primitives, const oroCombineDesc* desc,
                                                  oroScratch* scratch, oroStream_t stream);

/** Combines all inputs, with the same bits on every run. No input gives the initial value, or zero. */
ORO_PRIMITIVES_EXPORT oroError_t oroReduce(oroPrimitives primitives, const oroCombineDesc* desc, oroScratch* scratch,
                                           oroStream_t stream);

/** Writes the selected items. */
ORO_PRIMITIVES_EXPORT oroError_t oroSelect(oroPrimitives primitives, const oroSelectDesc* desc, oroScratch* scratch,
                                           oroStream_t stream);

/** Writes the selected items, and then the others. */
ORO_PRIMITIVES_EXPORT oroError_t oroPartition(oroPrimitives primitives, const oroSelectDesc* desc, oroScratch* scratch,
                                              oroStream_t stream);

#ifdef __cplusplus
}
#endif

#endif
