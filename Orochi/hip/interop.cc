#include "backend.h"

namespace orochi::hip {

// HIP attaches to the thread's OpenGL context only when it is asked for that context's devices.
static oroError_t attachToOpenGl() {
    unsigned count = 0;
    int ordinal = 0;
    return ORO_HIP(GLGetDevices)(&count, &ordinal, 1, hipGLDeviceListAll);
}

oroError_t GraphicsGLRegisterBuffer(oroGraphicsResource_t* resource, unsigned int buffer, unsigned int flags) {
    ORO_TRY(attachToOpenGl());
    return ORO_HIP(GraphicsGLRegisterBuffer)(resource, buffer, flags);
}

oroError_t GraphicsGLRegisterImage(oroGraphicsResource_t* resource, unsigned int image, unsigned int target,
                                   unsigned int flags) {
    ORO_TRY(attachToOpenGl());
    return ORO_HIP(GraphicsGLRegisterImage)(resource, image, target, flags);
}

} // namespace orochi::hip
