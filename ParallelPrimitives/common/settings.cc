// The C functions that make, set up and end an oroPrimitives.
#include "call.h"

oroError_t oroPrimitivesCreate(oroPrimitives* primitives) ORO_BOUNDARY {
    if (!primitives) return orochi::primitives::reject("primitives is null");
    *primitives = new ioroPrimitives_t;
    return oroSuccess;
}
ORO_BOUNDARY_END(oroSetLastError)

oroError_t oroPrimitivesDestroy(oroPrimitives primitives) ORO_BOUNDARY {
    delete primitives;
    return oroSuccess;
}
ORO_BOUNDARY_END(oroSetLastError)

oroError_t oroPrimitivesSetSharedMemoryBudget(oroPrimitives primitives, size_t bytes) ORO_BOUNDARY {
    using namespace orochi::primitives;
    if (!primitives) return reject("primitives is null");
    if (bytes != 0 && bytes < kLeastBudget)
        return reject("the budget is ", bytes, " bytes; it must be at least ", kLeastBudget, ", or 0 for none");
    primitives->budget = static_cast<unsigned>(minOf<size_t>(bytes, UINT32_MAX));
    return oroSuccess;
}
ORO_BOUNDARY_END(oroSetLastError)

oroError_t oroPrimitivesSetBackgroundCompilation(oroPrimitives primitives, int isOn) ORO_BOUNDARY {
    if (!primitives) return orochi::primitives::reject("primitives is null");
    primitives->compilesInBackground = isOn != 0;
    return oroSuccess;
}
ORO_BOUNDARY_END(oroSetLastError)

oroError_t oroPrimitivesTrim(oroPrimitives primitives) ORO_BOUNDARY {
    if (!primitives) return orochi::primitives::reject("primitives is null");
    unsigned long long context = 0;
    ORO_TRY(oroCtxGetId(&context));
    Oro::detail::releaseDeferred();
    return primitives->pool.trim(context);
}
ORO_BOUNDARY_END(oroSetLastError)

oroError_t oroPrimitivesGetScratchSize(oroPrimitives primitives, size_t* size) ORO_BOUNDARY {
    if (!primitives || !size) return orochi::primitives::reject(primitives ? "size" : "primitives", " is null");
    unsigned long long context = 0;
    ORO_TRY(oroCtxGetId(&context));
    *size = primitives->pool.size(context);
    return oroSuccess;
}
ORO_BOUNDARY_END(oroSetLastError)
