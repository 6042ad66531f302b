// The typed face of OrochiPrimitives.h, whose comments hold here too. Failures throw Oro::Error.
#pragma once

#include "../Orochi/Device.h"
#include "OrochiPrimitives.h"

#include <optional>

namespace Oro {

/// Where a call runs, and with whose scratch. A stream converts to it.
struct Execution {
    /// With `ownScratch`, the call uses that, or only sets its size if its memory is null.
    Execution(oroStream_t onStream = nullptr, oroScratch* ownScratch = nullptr)
        : stream(onStream), scratch(ownScratch) {}

    /// The same for an owned stream.
    Execution(const Stream& onStream, oroScratch* ownScratch = nullptr) : stream(onStream), scratch(ownScratch) {}

    oroStream_t stream;
    oroScratch* scratch;
};

/// How to sort. Set the members by name: later releases may add some.
struct SortOptions {
    bool descending = false;
    bool overwriteInput = false;
    unsigned beginBit = 0;
    std::optional<unsigned> endBit; ///< the key's width by default
};

/// The device-wide algorithms, for 32- and 64-bit integers, float and double.
class Primitives {
    template <class T>
    using Same = std::common_type_t<T>;

public:
    /// Compiles and allocates nothing.
    Primitives() {
        oroPrimitives made = nullptr;
        check(oroPrimitivesCreate(&made), "oroPrimitivesCreate");
        m_handle.reset(made);
    }

    /// Sorts keys.
    template <class Key>
    void sort(const Key* in, Key* out, uint64_t count, const SortOptions& options = {}, Execution on = {}) const {
        sortItems(in, out, 0, nullptr, nullptr, count, options, on);
    }

    /// Sorts keys, each with a value of 4 or 8 bytes.
    template <class Key, class Value>
    void sortPairs(const Key* keysIn, Key* keysOut, const Value* valuesIn, Value* valuesOut, uint64_t count,
                   const SortOptions& options = {}, Execution on = {}) const {
        static_assert((sizeof(Value) == 4 || sizeof(Value) == 8) && std::is_trivially_copyable_v<Value>);
        sortItems(keysIn, keysOut, sizeof(Value), valuesIn, valuesOut, count, options, on);
    }

    /// As oroInclusiveScan.
    template <class T>
    void inclusiveScan(const T* in, T* out, uint64_t count, const char* operation = ORO_OPERATOR_SUM,
                       Execution on = {}) const {
        run(oroInclusiveScan, "oroInclusiveScan",
            {sizeof(oroCombineDesc), typeOf<T>(), in, out, count, operation, nullptr}, on);
    }

    /// As oroExclusiveScan.
    template <class T>
    void exclusiveScan(const T* in, T* out, uint64_t count, Same<T> initial = 0,
                       const char* operation = ORO_OPERATOR_SUM, Execution on = {}) const {
        run(oroExclusiveScan, "oroExclusiveScan",
            {sizeof(oroCombineDesc), typeOf<T>(), in, out, count, operation, &initial}, on);
    }

    /// As oroReduce.
    template <class T>
    void reduce(const T* in, T* out, uint64_t count, const char* operation = ORO_OPERATOR_SUM,
                std::optional<Same<T>> initial = {}, Execution on = {}) const {
        run(oroReduce, "oroReduce",
            {sizeof(oroCombineDesc), typeOf<T>(), in, out, count, operation, initial ? &*initial : nullptr}, on);
    }

    /// Keeps the items whose flag is not zero.
    template <class T>
    void select(const T* in, T* out, uint64_t count, uint64_t* selectedCount, const unsigned char* flags,
                Execution on = {}) const {
        run(oroSelect, "oroSelect",
            {sizeof(oroSelectDesc), typeOf<T>(), in, out, count, selectedCount, flags, nullptr, nullptr}, on);
    }

    /// Keeps the items `x` for which an expression, such as "x < argument", holds.
    template <class T>
    void selectIf(const T* in, T* out, uint64_t count, uint64_t* selectedCount, const char* predicate,
                  Same<T> argument = 0, Execution on = {}) const {
        run(oroSelect, "oroSelect",
            {sizeof(oroSelectDesc), typeOf<T>(), in, out, count, selectedCount, nullptr, predicate, &argument}, on);
    }

    /// As select, with the other items after the selected ones.
    template <class T>
    void partition(const T* in, T* out, uint64_t count, uint64_t* selectedCount, const unsigned char* flags,
                   Execution on = {}) const {
        run(oroPartition, "oroPartition",
            {sizeof(oroSelectDesc), typeOf<T>(), in, out, count, selectedCount, flags, nullptr, nullptr}, on);
    }

    /// As selectIf, with the other items after the selected ones.
    template <class T>
    void partitionIf(const T* in, T* out, uint64_t count, uint64_t* selectedCount, const char* predicate,
                     Same<T> argument = 0, Execution on = {}) const {
        run(oroPartition, "oroPartition",
            {sizeof(oroSelectDesc), typeOf<T>(), in, out, count, selectedCount, nullptr, predicate, &argument}, on);
    }

    /// The C API's handle.
    oroPrimitives handle() const { return m_handle.get(); }

private:
    template <class T>
    static constexpr oroDataType typeOf() {
        static_assert(std::is_arithmetic_v<T> && (sizeof(T) == 4 || sizeof(T) == 8), "items are 32- or 64-bit numbers");
        if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? oroDataTypeFloat32 : oroDataTypeFloat64;
        if (std::is_signed_v<T>) return sizeof(T) == 4 ? oroDataTypeInt32 : oroDataTypeInt64;
        return sizeof(T) == 4 ? oroDataTypeUint32 : oroDataTypeUint64;
    }

    template <class Desc>
    void run(oroError_t (*function)(oroPrimitives, const Desc*, oroScratch*, oroStream_t), const char* name,
             const Same<Desc>& desc, Execution on) const {
        if (const oroError_t result = function(handle(), &desc, on.scratch, on.stream); result != oroSuccess)
            throw Error(result, name, result == oroErrorInvalidSource ? oroGetCompileLog() : "");
    }

    template <class Key>
    void sortItems(const Key* keysIn, Key* keysOut, size_t valueSize, const void* valuesIn, void* valuesOut,
                   uint64_t count, const SortOptions& options, Execution on) const {
        const unsigned flags = (options.descending ? unsigned{oroSortDescending} : 0U) |
                               (options.overwriteInput ? unsigned{oroSortOverwriteInput} : 0U);
        run(oroSort, "oroSort",
            {sizeof(oroSortDesc), typeOf<Key>(), valueSize, keysIn, keysOut, valuesIn, valuesOut, count,
             options.beginBit, options.endBit.value_or(unsigned{sizeof(Key) * 8}), flags},
            on);
    }

    detail::Owner<oroPrimitives, oroPrimitivesDestroy> m_handle;
};

} // namespace Oro
