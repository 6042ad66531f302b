/* Device-wide algorithms on the current context's device. C++ programs have Primitives.h.
 *
 * Calls are asynchronous on their stream and can be captured in a graph. Pointers are device pointers, aligned to
 * their element. A call with a bad argument writes nothing, and oroGetLastErrorInfo says why.
 *
 * A description whose name ends in Ex starts with the plain one. Pass its `base`, with the whole size as structSize. */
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

/** Owns the scratch of calls that bring none. Threads may share one. */
typedef struct ioroPrimitives_t* oroPrimitives;

/** The type of keys and items. */
typedef enum oroDataType HIPEW_INT {
    oroDataTypeUint32,
    oroDataTypeInt32,
    oroDataTypeFloat32,
    oroDataTypeUint64,
    oroDataTypeInt64,
    oroDataTypeFloat64,
    oroDataTypeUint8,
    oroDataTypeInt8,
    oroDataTypeUint16,
    oroDataTypeInt16,
    oroDataTypeFloat16,
    oroDataTypeBfloat16,
    oroDataTypeUser /**< any other type that can be copied as bytes; only in an oroItemType */
} oroDataType;

/** A number's type, or the user's own. The members after `type` are for oroDataTypeUser. */
typedef struct oroItemType {
    oroDataType type;
    size_t size;
    size_t alignment;
    const char* name; /**< in device code; null where no expression sees the type */
} oroItemType;

/** A count that the call reads when it runs. The count beside it is then the capacity, at which this one is cut off. */
typedef struct oroDeviceCount {
    const void* pointer; /**< null for none */
    size_t size;         /**< 4 or 8 */
} oroDeviceCount;

/** Segment i has the items from offsets[i] up to offsets[i + 1]. Items in no segment are not written. */
typedef struct oroSegments {
    const void* offsets; /**< count + 1 of them, on the device, in rising order */
    size_t offsetSize;   /**< 4 or 8 */
    uint64_t count;
    oroDeviceCount deviceCount;
} oroSegments;

/** Keys, of which equal neighbours form a run. Numbers are compared with ==, and other types byte by byte. */
typedef struct oroKeys {
    oroItemType type;
    const void* input;
    void* unique;       /**< each run's first key; may be null */
    uint64_t* runCount; /**< on the device; may be null */
} oroKeys;

/** The caller's scratch, with any content. With null `memory`, a call only sets `size` to what it needs. */
typedef struct oroScratch {
    void* memory;
    size_t size;
} oroScratch;

/** Flags of a sort. */
typedef enum oroSortFlags HIPEW_INT {
    oroSortDescending = 1,
    oroSortOverwriteInput = 2, /**< the input serves as scratch, which saves memory and may cost a copy */
    oroSortIndices = 4 /**< each key's value is its position, of 4 or 8 bytes; valuesIn is null, and keysOut may be */
} oroSortFlags;

/** A stable sort. Floats order by their bits: -NaN, -infinity, ..., -0, +0, ..., infinity, NaN. */
typedef struct oroSortDesc {
    size_t structSize; /**< sizeof(oroSortDesc) */
    oroDataType keyType;
    size_t valueSize; /**< 0 for no values; 1, 2, 4 and 8 are fastest */
    const void* keysIn;
    void* keysOut; /**< equal to keysIn, and valuesOut to valuesIn, to sort in place */
    const void* valuesIn;
    void* valuesOut;
    uint64_t count;
    unsigned int beginBit; /**< only these bits count, up to but not including endBit */
    unsigned int endBit;   /**< the key's width for all bits; with 0, all keys are equal */
    unsigned int flags;    /**< oroSortFlags */
} oroSortDesc;

/** A sort with a count on the device. */
typedef struct oroSortDescEx {
    oroSortDesc base;
    oroDeviceCount deviceCount;
} oroSortDescEx;

/** A stable sort by a comparator, which must be a strict weak order. */
typedef struct oroMergeSortDesc {
    size_t structSize; /**< sizeof(oroMergeSortDesc) */
    oroItemType keyType;
    size_t valueSize; /**< 0 for no values; 4 and 8 are fastest */
    const void* keysIn;
    void* keysOut; /**< equal to keysIn, and valuesOut to valuesIn, to sort in place */
    const void* valuesIn;
    void* valuesOut;
    uint64_t count;
    oroDeviceCount deviceCount;
    const char* comparator; /**< an expression that holds if `a` belongs before `b`; null for `<`, with NaNs last */
    const char* source;     /**< device code that defines what the name and the comparator use; may be null */
} oroMergeSortDesc;

/** The usual operators. The minimum and maximum pass over a NaN, and sums of 16-bit floats are kept as floats.
 * Any other is an associative expression in `a` and `b`. */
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

/** A scan or a reduction with a count on the device, the user's types or a transform. */
typedef struct oroCombineDescEx {
    oroCombineDesc base;
    oroDeviceCount deviceCount;
    const oroItemType* inputType;  /**< null for base.type */
    const oroItemType* resultType; /**< of the output, the initial value, `a` and `b`; null for base.type */
    const char* source;            /**< device code that defines what the names and expressions use; may be null */
    const char* transform;         /**< an expression that makes a result of the input `x`; null for a cast */
} oroCombineDescEx;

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

/** A selection or a partition with a count on the device, or the user's types. */
typedef struct oroSelectDescEx {
    oroSelectDesc base;
    oroDeviceCount deviceCount;      /**< it may be where selectedCount is */
    const oroItemType* itemType;     /**< null for base.type */
    const oroItemType* argumentType; /**< null for base.type */
    const char* source;              /**< device code that defines what the names and the predicate use; may be null */
} oroSelectDescEx;

/** The runs of some keys. */
typedef struct oroRunsDesc {
    size_t structSize; /**< sizeof(oroRunsDesc) */
    oroKeys keys;
    uint64_t count;
    oroDeviceCount deviceCount; /**< it may be where runCount is */
    void* lengths;
    size_t lengthSize; /**< 4 or 8, or 0 for no lengths */
} oroRunsDesc;

/** Even bins from `low` up to but not including `high`. Other items are not counted. */
typedef struct oroHistogramDesc {
    size_t structSize; /**< sizeof(oroHistogramDesc) */
    oroDataType type;
    const void* input;
    uint64_t count;
    oroDeviceCount deviceCount;
    void* bins;
    size_t counterSize; /**< 4 or 8 */
    uint64_t binCount;
    const void* low; /**< on the host: a double for floating items, a uint64_t for those, and otherwise an int64_t */
    const void* high;
} oroHistogramDesc;

/** The first of the least or greatest items. A NaN is chosen only if there is nothing else. */
typedef struct oroExtremumDesc {
    size_t structSize; /**< sizeof(oroExtremumDesc) */
    oroDataType type;
    const void* input;
    uint64_t count;
    oroDeviceCount deviceCount;
    uint64_t* position; /**< on the device; 0 if there is no item */
    void* item;         /**< on the device; may be null, and is not written if there is no item */
} oroExtremumDesc;

/** Where values belong in an array that is in rising order. */
typedef struct oroSearchDesc {
    size_t structSize; /**< sizeof(oroSearchDesc) */
    oroDataType type;
    const void* sorted;
    uint64_t count;
    oroDeviceCount deviceCount;
    const void* values;
    uint64_t valueCount;
    oroDeviceCount deviceValueCount;
    void* positions;
    size_t positionSize; /**< 4 or 8 */
} oroSearchDesc;

/** Compiles and allocates nothing. */
ORO_PRIMITIVES_EXPORT oroError_t oroPrimitivesCreate(oroPrimitives* primitives);

/** Frees its scratch. What a graph uses lasts as long as the graph. */
ORO_PRIMITIVES_EXPORT oroError_t oroPrimitivesDestroy(oroPrimitives primitives);

/** Keeps each block of later calls within so much shared memory, so that it can start beside other kernels. The budget
 * is at least 48 KiB, or 0 for none. It changes the kernels and the scratch that calls need, so set it first. */
ORO_PRIMITIVES_EXPORT oroError_t oroPrimitivesSetSharedMemoryBudget(oroPrimitives primitives, size_t bytes);

/** With this on, a radix sort does not wait for the kernels that suit its count. It has them compiled on another
 * thread, and meanwhile uses slower ones that serve any count. oroPrimitivesPrepare then loads only those. It does not
 * apply to a call with the caller's scratch. */
ORO_PRIMITIVES_EXPORT oroError_t oroPrimitivesSetBackgroundCompilation(oroPrimitives primitives, int isOn);

/** Frees the current context's scratch that no queued work or graph uses. Freeing may wait for the device. */
ORO_PRIMITIVES_EXPORT oroError_t oroPrimitivesTrim(oroPrimitives primitives);

/** The bytes of scratch that it holds in the current context. */
ORO_PRIMITIVES_EXPORT oroError_t oroPrimitivesGetScratchSize(oroPrimitives primitives, size_t* size);

/** Loads, in parallel, the kernels that some calls need for any count. Within `makeCalls`, this thread's calls with
 * `primitives` run nothing, and their pointers may be null. */
ORO_PRIMITIVES_EXPORT oroError_t oroPrimitivesPrepare(oroPrimitives primitives, oroHostFn_t makeCalls, void* userData);

/** Makes the process take kernels from a bundle of `orocc --primitives`. The bytes are checked and copied. */
ORO_PRIMITIVES_EXPORT oroError_t oroPrimitivesUseBundle(const void* bundle, size_t size);

/** Sorts keys, or keys with values. `scratch` may be null. */
ORO_PRIMITIVES_EXPORT oroError_t oroSort(oroPrimitives primitives, const oroSortDesc* desc, oroScratch* scratch,
                                         oroStream_t stream);

/** Sorts keys of any type, or such keys with values, by a comparator. */
ORO_PRIMITIVES_EXPORT oroError_t oroMergeSort(oroPrimitives primitives, const oroMergeSortDesc* desc,
                                              oroScratch* scratch, oroStream_t stream);

/** Writes the `k` items that oroSort would put first, in the order of the input. With oroSortDescending those are the
 * largest. The outputs hold `k` items, and are apart from the inputs. A smaller count on the device gives that many. */
ORO_PRIMITIVES_EXPORT oroError_t oroTopK(oroPrimitives primitives, const oroSortDesc* desc, uint64_t k,
                                         oroScratch* scratch, oroStream_t stream);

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

/** As oroPartition, but the other items fill the output backwards from its end, which takes one reading instead of two.
 */
ORO_PRIMITIVES_EXPORT oroError_t oroPartitionToEnds(oroPrimitives primitives, const oroSelectDesc* desc,
                                                    oroScratch* scratch, oroStream_t stream);

/** Sorts each segment. Indices count from the start of the whole input. */
ORO_PRIMITIVES_EXPORT oroError_t oroSegmentedSort(oroPrimitives primitives, const oroSortDesc* desc,
                                                  const oroSegments* segments, oroScratch* scratch, oroStream_t stream);

/** Gives an output for each segment, as oroReduce would. */
ORO_PRIMITIVES_EXPORT oroError_t oroSegmentedReduce(oroPrimitives primitives, const oroCombineDesc* desc,
                                                    const oroSegments* segments, oroScratch* scratch,
                                                    oroStream_t stream);

/** Scans each segment, as oroInclusiveScan would. */
ORO_PRIMITIVES_EXPORT oroError_t oroSegmentedInclusiveScan(oroPrimitives primitives, const oroCombineDesc* desc,
                                                           const oroSegments* segments, oroScratch* scratch,
                                                           oroStream_t stream);

/** Scans each segment, as oroExclusiveScan would. */
ORO_PRIMITIVES_EXPORT oroError_t oroSegmentedExclusiveScan(oroPrimitives primitives, const oroCombineDesc* desc,
                                                           const oroSegments* segments, oroScratch* scratch,
                                                           oroStream_t stream);

/** Gives each run's key, and its length if asked. The outputs need room for `count` runs. */
ORO_PRIMITIVES_EXPORT oroError_t oroRunLengthEncode(oroPrimitives primitives, const oroRunsDesc* desc,
                                                    oroScratch* scratch, oroStream_t stream);

/** Gives an output for each run of keys. It takes no initial value, and the operator need not commute. */
ORO_PRIMITIVES_EXPORT oroError_t oroReduceByKey(oroPrimitives primitives, const oroCombineDesc* desc,
                                                const oroKeys* keys, oroScratch* scratch, oroStream_t stream);

/** Scans the items of each run of keys. The keys' outputs must be null. */
ORO_PRIMITIVES_EXPORT oroError_t oroInclusiveScanByKey(oroPrimitives primitives, const oroCombineDesc* desc,
                                                       const oroKeys* keys, oroScratch* scratch, oroStream_t stream);

/** The same, with each run starting from the initial value. */
ORO_PRIMITIVES_EXPORT oroError_t oroExclusiveScanByKey(oroPrimitives primitives, const oroCombineDesc* desc,
                                                       const oroKeys* keys, oroScratch* scratch, oroStream_t stream);

/** Sets each bin to the number of items in it. */
ORO_PRIMITIVES_EXPORT oroError_t oroHistogram(oroPrimitives primitives, const oroHistogramDesc* desc,
                                              oroScratch* scratch, oroStream_t stream);

/** Finds the least item. */
ORO_PRIMITIVES_EXPORT oroError_t oroArgMin(oroPrimitives primitives, const oroExtremumDesc* desc, oroScratch* scratch,
                                           oroStream_t stream);

/** Finds the greatest item. */
ORO_PRIMITIVES_EXPORT oroError_t oroArgMax(oroPrimitives primitives, const oroExtremumDesc* desc, oroScratch* scratch,
                                           oroStream_t stream);

/** For each value, the first position whose item is not less. */
ORO_PRIMITIVES_EXPORT oroError_t oroLowerBound(oroPrimitives primitives, const oroSearchDesc* desc, oroScratch* scratch,
                                               oroStream_t stream);

/** For each value, the first position whose item is greater. */
ORO_PRIMITIVES_EXPORT oroError_t oroUpperBound(oroPrimitives primitives, const oroSearchDesc* desc, oroScratch* scratch,
                                               oroStream_t stream);

#ifdef __cplusplus
}
#endif

#endif
