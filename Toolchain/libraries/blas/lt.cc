// cuBLASLt. A descriptor keeps its attributes, and gets a twin in the vendor's library when a call first needs one.
#include "own.h"

#include "../../../Orochi/platform/text.h"

#include <climits>
#include <cstring>
#include <utility>

namespace orochi::blas {
namespace {

struct Descriptor {
    struct Functions {
        Function create, set, destroy;
    };

    Functions& functions;
    std::map<int, std::string> attributes = {}; ///< each has its default from the start
    std::map<int, bool> isSet = {};
    std::mutex mutex = {};
    const Vendor* vendor = nullptr;
    void* twin = nullptr;

    template <class T>
    void declare(int attribute, T value) {
        attributes[attribute].assign(reinterpret_cast<const char*>(&value), sizeof value);
    }

    template <class T>
    T get(int attribute) const {
        T value;
        std::memcpy(&value, attributes.at(attribute).data(), sizeof value);
        return value;
    }

    cublasStatus_t send(int attribute) {
        const std::string& bytes = attributes[attribute];
        return callVendor(*vendor, functions.set, twin, attribute, bytes.data(), bytes.size());
    }

    /// Null if the vendor refuses it.
    template <class... Arguments>
    void* twinIn(const Vendor& library, Arguments... arguments) {
        const std::lock_guard<std::mutex> lock(mutex);
        if (twin) return twin;
        vendor = &library;
        bool isWhole = callVendor(library, functions.create, &twin, arguments...) == CUBLAS_STATUS_SUCCESS;
        for (const auto& each : isSet) isWhole = isWhole && send(each.first) == CUBLAS_STATUS_SUCCESS;
        if (!isWhole) dropTwin();
        return twin;
    }

    void dropTwin() {
        if (twin) callVendor(*vendor, functions.destroy, std::exchange(twin, nullptr));
    }
};

Descriptor::Functions layoutFunctions = {
    {"LtMatrixLayoutCreate"}, {"LtMatrixLayoutSetAttribute"}, {"LtMatrixLayoutDestroy"}};
Descriptor::Functions matmulFunctions = {{"LtMatmulDescCreate"}, {"LtMatmulDescSetAttribute"}, {"LtMatmulDescDestroy"}};
Descriptor::Functions preferenceFunctions = {
    {"LtMatmulPreferenceCreate"}, {"LtMatmulPreferenceSetAttribute"}, {"LtMatmulPreferenceDestroy"}};

template <class Declare>
cublasStatus_t create(Descriptor** made, Descriptor::Functions& functions, Declare declare) try {
    if (!made) return CUBLAS_STATUS_INVALID_VALUE;
    std::unique_ptr<Descriptor> descriptor(new Descriptor{functions});
    declare(*descriptor);
    *made = descriptor.release();
    return CUBLAS_STATUS_SUCCESS;
} catch (const std::bad_alloc&) {
    return CUBLAS_STATUS_ALLOC_FAILED;
}

cublasStatus_t destroy(Descriptor* descriptor) {
    if (descriptor) descriptor->dropTwin();
    delete descriptor;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t setAttribute(Descriptor* d, int attribute, const void* value, size_t bytes) {
    if (!d || !value || d->attributes.count(attribute) == 0 || d->attributes[attribute].size() != bytes)
        return CUBLAS_STATUS_INVALID_VALUE;
    d->attributes[attribute].assign(static_cast<const char*>(value), bytes);
    d->isSet[attribute] = true;
    return d->twin ? d->send(attribute) : CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t getAttribute(const Descriptor* d, int attribute, void* value, size_t bytes, size_t* written) {
    if (!d || d->attributes.count(attribute) == 0) return CUBLAS_STATUS_INVALID_VALUE;
    const std::string& kept = d->attributes.at(attribute);
    if (written) *written = kept.size();
    if (bytes == 0 ? !written : bytes != kept.size() || !value) return CUBLAS_STATUS_INVALID_VALUE;
    if (bytes != 0) std::memcpy(value, kept.data(), bytes);
    return CUBLAS_STATUS_SUCCESS;
}

void* twinOfLayout(const Vendor& vendor, Descriptor* d) {
    return d->twinIn(vendor, d->get<int>(CUBLASLT_MATRIX_LAYOUT_TYPE), d->get<uint64_t>(CUBLASLT_MATRIX_LAYOUT_ROWS),
                     d->get<uint64_t>(CUBLASLT_MATRIX_LAYOUT_COLS), d->get<int64_t>(CUBLASLT_MATRIX_LAYOUT_LD));
}

void* twinOfMatmul(const Vendor& vendor, Descriptor* d) {
    return d->twinIn(vendor, d->get<int>(CUBLASLT_MATMUL_DESC_COMPUTE_TYPE),
                     d->get<int>(CUBLASLT_MATMUL_DESC_SCALE_TYPE));
}

struct Operand {
    oro_blas::Matrix matrix;
    int rows, columns, batches;

    Operand(const Descriptor& layout, const void* data, cublasOperation_t operation = CUBLAS_OP_N) {
        const auto size = [&](int attribute) {
            require(layout.get<uint64_t>(attribute) <= INT_MAX, "a matrix has 2^31 rows or columns, or more");
            return int(layout.get<uint64_t>(attribute));
        };
        rows = size(CUBLASLT_MATRIX_LAYOUT_ROWS), columns = size(CUBLASLT_MATRIX_LAYOUT_COLS);
        batches = layout.get<int>(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT);
        const int order = layout.get<int>(CUBLASLT_MATRIX_LAYOUT_ORDER);
        const auto ld = layout.get<int64_t>(CUBLASLT_MATRIX_LAYOUT_LD);
        require(order == CUBLASLT_ORDER_COL || order == CUBLASLT_ORDER_ROW,
                "an order is neither by columns nor by rows");
        require(ld >= (order == CUBLASLT_ORDER_COL ? rows : columns), "a leading dimension is too small");
        matrix = {data,
                  layout.get<int>(CUBLASLT_MATRIX_LAYOUT_TYPE),
                  1,
                  ld,
                  layout.get<int64_t>(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET),
                  false,
                  false};
        if (order == CUBLASLT_ORDER_ROW) std::swap(matrix.rowStep, matrix.columnStep);
        matrix = own::transposedIf(operation, matrix);
        if (operation != CUBLAS_OP_N) std::swap(rows, columns);
    }
};

struct Matmul {
    Descriptor *desc, *a, *b, *c, *d;

    bool isWhole() const { return desc && a && b && c && d; }

    /// All but alpha and beta.
    oro_blas::Product product(const void* aData, const void* bData, const void* cData, const void* dData) const {
        const Operand left(*a, aData, desc->get<cublasOperation_t>(CUBLASLT_MATMUL_DESC_TRANSA));
        const Operand right(*b, bData, desc->get<cublasOperation_t>(CUBLASLT_MATMUL_DESC_TRANSB));
        const Operand addend(*c, cData), result(*d, dData);
        require(left.columns == right.rows && left.rows == result.rows && right.columns == result.columns &&
                    addend.rows == result.rows && addend.columns == result.columns,
                "the sizes of the matrices do not fit together");
        require(left.batches == result.batches && right.batches == result.batches && addend.batches == result.batches &&
                    result.batches >= 0,
                "the matrices differ in their counts of batches");
        const auto pointer = [&](int attribute) { return desc->get<float*>(attribute); };
        const auto number = [&](int attribute) { return desc->get<int64_t>(attribute); };
        oro_blas::Product p = {};
        p.a = left.matrix, p.b = right.matrix, p.c = addend.matrix, p.d = result.matrix;
        p.m = result.rows, p.n = result.columns, p.k = left.columns, p.batches = result.batches;
        p.alpha.type = desc->get<int>(CUBLASLT_MATMUL_DESC_SCALE_TYPE);
        p.epilogue = desc->get<unsigned>(CUBLASLT_MATMUL_DESC_EPILOGUE);
        if (p.epilogue > CUBLASLT_EPILOGUE_DGELU || (p.epilogue & 24U) != 0 ||
            oroToHip_cublasLtEpilogue_t(int(p.epilogue)) == ORO_BLAS_NO_SUCH_VALUE)
            refuse(oroErrorNotSupported, "this epilogue needs NVIDIA's cuBLASLt");
        const bool isByte = p.d.type == CUDA_R_8F_E4M3 || p.d.type == CUDA_R_8F_E5M2;
        const int biasType = desc->get<int>(CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE);
        const bool hasBytes = p.a.type == CUDA_R_8F_E4M3 || p.a.type == CUDA_R_8F_E5M2;
        const int usualType = isByte ? p.c.type : hasBytes && p.d.type == CUDA_R_32F ? CUDA_R_16BF : p.d.type;
        p.bias = {pointer(CUBLASLT_MATMUL_DESC_BIAS_POINTER),
                  biasType < 0 ? usualType : biasType,
                  1,
                  0,
                  number(CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE),
                  false,
                  false};
        p.auxiliary = {pointer(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER),
                       usualType,
                       1,
                       number(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD),
                       number(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE),
                       false,
                       false};
        p.aScale = pointer(CUBLASLT_MATMUL_DESC_A_SCALE_POINTER),
        p.bScale = pointer(CUBLASLT_MATMUL_DESC_B_SCALE_POINTER);
        p.cScale = pointer(CUBLASLT_MATMUL_DESC_C_SCALE_POINTER),
        p.dScale = pointer(CUBLASLT_MATMUL_DESC_D_SCALE_POINTER);
        p.greatest = pointer(CUBLASLT_MATMUL_DESC_AMAX_D_POINTER);
        return p;
    }
};

/// A handle of cuBLAS has cuBLASLt only where that is installed too.
const Vendor* ltVendorOf(const Handle& handle) {
    if (handle.isLt || !handle.vendor) return handle.vendor;
    return handle.vendor->isAmd ? nullptr : ltVendorOfCurrentDevice();
}

Descriptor* descriptorAt(void* handle) { return static_cast<Descriptor*>(handle); }

} // namespace

extern "C" {

cublasStatus_t oro_cublasLtCreate(Handle** handle) { return createHandle(handle, true); }
cublasStatus_t oro_cublasLtDestroy(Handle* handle) { return cublasDestroy(handle); }

cublasStatus_t oro_cublasLtMatrixLayoutCreate(void* layout, int type, uint64_t rows, uint64_t columns, int64_t ld) {
    return create(static_cast<Descriptor**>(layout), layoutFunctions, [&](Descriptor& d) {
        d.declare(CUBLASLT_MATRIX_LAYOUT_TYPE, type);
        d.declare(CUBLASLT_MATRIX_LAYOUT_ORDER, 0);
        d.declare(CUBLASLT_MATRIX_LAYOUT_ROWS, rows);
        d.declare(CUBLASLT_MATRIX_LAYOUT_COLS, columns);
        d.declare(CUBLASLT_MATRIX_LAYOUT_LD, ld);
        d.declare(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, 1);
        d.declare(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, int64_t{0});
    });
}

cublasStatus_t oro_cublasLtMatmulDescCreate(void* desc, int compute, int scaleType) {
    return create(static_cast<Descriptor**>(desc), matmulFunctions, [&](Descriptor& d) {
        d.declare(CUBLASLT_MATMUL_DESC_COMPUTE_TYPE, compute);
        d.declare(CUBLASLT_MATMUL_DESC_SCALE_TYPE, scaleType);
        d.declare(CUBLASLT_MATMUL_DESC_EPILOGUE, 1);
        d.declare(CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE, -1);
        d.declare(CUBLASLT_MATMUL_DESC_FAST_ACCUM, int8_t{0});
        for (const int attribute : {CUBLASLT_MATMUL_DESC_POINTER_MODE, CUBLASLT_MATMUL_DESC_TRANSA,
                                    CUBLASLT_MATMUL_DESC_TRANSB, CUBLASLT_MATMUL_DESC_SM_COUNT_TARGET})
            d.declare(attribute, 0);
        for (const int attribute :
             {CUBLASLT_MATMUL_DESC_BIAS_POINTER, CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE,
              CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD,
              CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE, CUBLASLT_MATMUL_DESC_A_SCALE_POINTER,
              CUBLASLT_MATMUL_DESC_B_SCALE_POINTER, CUBLASLT_MATMUL_DESC_C_SCALE_POINTER,
              CUBLASLT_MATMUL_DESC_D_SCALE_POINTER, CUBLASLT_MATMUL_DESC_AMAX_D_POINTER})
            d.declare(attribute, int64_t{0});
    });
}

cublasStatus_t oro_cublasLtMatmulPreferenceCreate(void* preference) {
    return create(static_cast<Descriptor**>(preference), preferenceFunctions, [](Descriptor& d) {
        d.declare(CUBLASLT_MATMUL_PREF_SEARCH_MODE, 0);
        d.declare(CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, uint64_t{0});
        for (int i = CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES; i <= CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES; ++i)
            d.declare(i, 256);
    });
}

#define ORO_DESCRIPTOR_CALLS(Name)                                                                                     \
    cublasStatus_t oro_cublasLt##Name##Destroy(void* d) { return destroy(descriptorAt(d)); }                           \
    cublasStatus_t oro_cublasLt##Name##GetAttribute(void* d, int attribute, void* value, size_t bytes,                 \
                                                    size_t* written) {                                                 \
        return getAttribute(descriptorAt(d), attribute, value, bytes, written);                                        \
    }
ORO_DESCRIPTOR_CALLS(MatrixLayout)
ORO_DESCRIPTOR_CALLS(MatmulDesc)
ORO_DESCRIPTOR_CALLS(MatmulPreference)

cublasStatus_t oro_cublasLtMatrixLayoutSetAttribute(void* d, int attribute, const void* value, size_t bytes) {
    return setAttribute(descriptorAt(d), attribute, value, bytes);
}

cublasStatus_t oro_cublasLtMatmulPreferenceSetAttribute(void* d, int attribute, const void* value, size_t bytes) {
    return setAttribute(descriptorAt(d), attribute, value, bytes);
}

cublasStatus_t oro_cublasLtMatmulDescSetAttribute(void* d, int attribute, const void* value, size_t bytes) {
    // Under HIP's names an operation has another number.
    int operation = ORO_BLAS_NO_SUCH_VALUE;
    if ((attribute == CUBLASLT_MATMUL_DESC_TRANSA || attribute == CUBLASLT_MATMUL_DESC_TRANSB) && value &&
        bytes == sizeof(int))
        operation = oroFromHip_cublasOperation_t(*static_cast<const int*>(value));
    return setAttribute(descriptorAt(d), attribute, operation == ORO_BLAS_NO_SUCH_VALUE ? value : &operation, bytes);
}

cublasStatus_t oro_cublasLtMatmulAlgoGetHeuristic(Handle* handle, void* desc, void* a, void* b, void* c, void* d,
                                                  void* preference, int wanted,
                                                  cublasLtMatmulHeuristicResult_t* results, int* found) {
    static Function function = {"LtMatmulAlgoGetHeuristic"};
    const Matmul m = {descriptorAt(desc), descriptorAt(a), descriptorAt(b), descriptorAt(c), descriptorAt(d)};
    if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (!m.isWhole() || !preference || wanted <= 0 || !results || !found) return CUBLAS_STATUS_INVALID_VALUE;
    if (const Vendor* v = ltVendorOf(*handle))
        return callVendor(*v, function, handle->native, twinOfMatmul(*v, m.desc), twinOfLayout(*v, m.a),
                          twinOfLayout(*v, m.b), twinOfLayout(*v, m.c), twinOfLayout(*v, m.d),
                          descriptorAt(preference)->twinIn(*v), wanted, results, found);
    *found = 0;
    return runOwn(*handle, function.name, [&] {
        if (!own::canMultiply(m.product(nullptr, nullptr, nullptr, nullptr)))
            refuse(oroErrorNotSupported, "this mix of types needs NVIDIA's cuBLASLt");
        results[0] = {{}, 0, CUBLAS_STATUS_SUCCESS, 1, {}};
        *found = 1;
    });
}

cublasStatus_t oro_cublasLtMatmul(Handle* handle, void* desc, const void* alpha, const void* a, void* aLayout,
                                  const void* b, void* bLayout, const void* beta, const void* c, void* cLayout, void* d,
                                  void* dLayout, const cublasLtMatmulAlgo_t* algo, void* workspace,
                                  size_t workspaceBytes, oroStream_t stream) {
    static Function function = {"LtMatmul"};
    const Matmul m = {descriptorAt(desc), descriptorAt(aLayout), descriptorAt(bLayout), descriptorAt(cLayout),
                      descriptorAt(dLayout)};
    if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (!m.isWhole()) return CUBLAS_STATUS_INVALID_VALUE;
    if (const Vendor* v = ltVendorOf(*handle))
        return callVendor(*v, function, handle->native, twinOfMatmul(*v, m.desc), alpha, a, twinOfLayout(*v, m.a), b,
                          twinOfLayout(*v, m.b), beta, c, twinOfLayout(*v, m.c), d, twinOfLayout(*v, m.d), algo,
                          workspace, workspaceBytes, stream);
    return runOwn(*handle, function.name, [&] {
        oro_blas::Product p = m.product(a, b, c, d);
        const auto mode = m.desc->get<unsigned>(CUBLASLT_MATMUL_DESC_POINTER_MODE);
        require(mode <= CUBLASLT_POINTER_MODE_DEVICE, "the pointer mode is neither the host's nor the device's");
        require((p.epilogue & oro_blas::kBias) == 0 || p.bias.data, "the epilogue has a bias, whose pointer is null");
        require((p.epilogue & oro_blas::kAuxiliary) == 0 || (p.auxiliary.data && p.auxiliary.columnStep >= p.m),
                "the epilogue has an auxiliary matrix, whose pointer or leading dimension is not set");
        p.beta = own::scalarAt(beta, p.alpha.type, mode != 0);
        p.alpha = own::scalarAt(alpha, p.alpha.type, mode != 0);
        own::multiply(*handle, p, stream);
    });
}

#undef ORO_DESCRIPTOR_CALLS
#undef ORO_DESCRIPTOR
}

} // namespace orochi::blas
