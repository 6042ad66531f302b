#include "backend.h"

#include <algorithm>

namespace orochi::hip {

// HIP examines only as many devices as there is room for, and refuses to merely count.
oroError_t GLGetDevices(unsigned int* count, int* ordinals, unsigned int capacity, oroGLDeviceList deviceList) {
    std::vector<int> all(static_cast<size_t>(vendor().start().deviceCount));
    // It cannot tell the next frame's device, which is that of this frame unless several GPUs take turns.
    const oroGLDeviceList list = deviceList == oroGLDeviceListNextFrame ? oroGLDeviceListCurrentFrame : deviceList;
    *count = 0;
    const oroError_t error = ORO_HIP(GLGetDevices)(count, all.data(), static_cast<unsigned>(all.size()), list);
    if (error != oroSuccess)
        return amendFailure(error, ". HIP needs a current OpenGL context from GLX or WGL on one of its GPUs; it does "
                                   "not know EGL");
    std::copy_n(all.begin(), (std::min<size_t>)({*count, capacity, all.size()}), ordinals);
    return oroSuccess;
}

// HIP attaches to the thread's OpenGL context only when it is asked for that context's devices.
static oroError_t attachToOpenGl() {
    unsigned count = 0;
    return GLGetDevices(&count, nullptr, 0, oroGLDeviceListAll);
}

oroError_t GraphicsGLRegisterBuffer(oroGraphicsResource_t* resource, unsigned int buffer, unsigned int flags) {
    ORO_TRY(attachToOpenGl());
    return ORO_HIP(GraphicsGLRegisterBuffer)(resource, buffer, flags);
}

oroError_t GraphicsGLRegisterImage(oroGraphicsResource_t* resource, unsigned int image, unsigned int target,
                                   unsigned int flags) {
    ORO_TRY(requireImages());
    ORO_TRY(attachToOpenGl());
    return ORO_HIP(GraphicsGLRegisterImage)(resource, image, target, flags);
}

} // namespace orochi::hip
