// A kernel fills an OpenGL buffer, which is then copied into a texture. The context is headless, from EGL.
// HIP knows only contexts from GLX and WGL, so on an AMD GPU take the context from a window, and this sample skips.
#include "../sample.h"

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

// Makes a context on the first EGL device that a GPU of ours drives, and returns that GPU's ordinal.
static int createGlContext() {
    const auto queryDevices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    if (queryDevices) queryDevices(16, devices, &count);
    for (EGLint i = 0; i < count; ++i) {
        EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr);
        if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) continue;
        EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, nullptr);
        unsigned found = 0;
        int ordinal = 0;
        if (context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) &&
            oroGLGetDevices(&found, &ordinal, 1, oroGLDeviceListAll) == oroSuccess && found != 0)
            return ordinal;
    }
    throw CannotRun("EGL has no device that is one of the GPUs; HIP needs GLX or WGL instead");
}

int main() {
    return runSample([] {
        constexpr int kSide = 16, kCount = kSide * kSide, kRowBytes = kSide * 4;
        CHECK(oroSetDevice(createGlContext()));
        GLuint buffer = 0, texture = 0;
        glCreateBuffers(1, &buffer);
        glNamedBufferData(buffer, kCount * sizeof(int), nullptr, GL_DYNAMIC_DRAW);
        glCreateTextures(GL_TEXTURE_2D, 1, &texture);
        glTextureStorage2D(texture, 1, GL_R32I, kSide, kSide);

        oroGraphicsResource_t shared[2];
        void* memory = nullptr;
        size_t size = 0;
        oroArray_t texels = nullptr;
        CHECK(oroGraphicsGLRegisterBuffer(&shared[0], buffer, oroGraphicsRegisterFlagsNone));
        CHECK(oroGraphicsGLRegisterImage(&shared[1], texture, GL_TEXTURE_2D, oroGraphicsRegisterFlagsNone));
        CHECK(oroGraphicsMapResources(2, shared));
        CHECK(oroGraphicsResourceGetMappedPointer(&memory, &size, shared[0]));
        CHECK(oroGraphicsSubResourceGetMappedArray(&texels, shared[1], 0, 0));
        Oro::Program::fromSource(R"(extern "C" __global__ void fill(int* v) { v[threadIdx.x] = 3 * threadIdx.x; })")
            .kernel("fill")(1, kCount, nullptr, memory);
        CHECK(oroMemcpy2DToArray(texels, 0, 0, memory, kRowBytes, kRowBytes, kSide, oroMemcpyDeviceToDevice));
        CHECK(oroGraphicsUnmapResources(2, shared));
        for (oroGraphicsResource_t resource : shared) CHECK(oroGraphicsUnregisterResource(resource));

        int fromBuffer[kCount] = {}, fromTexture[kCount] = {};
        glGetNamedBufferSubData(buffer, 0, sizeof fromBuffer, fromBuffer);
        glGetTextureImage(texture, 0, GL_RED_INTEGER, GL_INT, sizeof fromTexture, fromTexture);
        for (int i = 0; i < kCount; ++i)
            if (fromBuffer[i] != 3 * i || fromTexture[i] != 3 * i) return false;
        return true;
    });
}
