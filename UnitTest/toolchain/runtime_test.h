// What the runtime's tests share. Orochi's headers come first here, and last in runtime_headers_cxx11.cc.
#pragma once

#include "../support/fakes.h"
#include "runtime_unit.h"

#include <cuda.h>
#include <hip/hip_runtime.h>

#define ASSERT_OK(call) ASSERT_EQ(static_cast<int>(call), 0) << ::orochi::test::lastMessage()

namespace orochi::test {

using Texts = std::vector<std::string>;

class Plugin {
public:
    Plugin() {
        std::string error;
        m_library = platform::openLibrary(builtLibrary("RuntimePlugin"), error);
        if (!m_library) throw std::runtime_error(error);
    }
    ~Plugin() { platform::closeLibrary(m_library); }
    Plugin(const Plugin&) = delete;
    Plugin& operator=(const Plugin&) = delete;

    void add(const std::string& code, const char* kernel) {
        find<void(const char*, size_t, const char*)>("pluginRegister")(code.data(), code.size(), kernel);
    }
    int launch(void* data, int value = 0) { return find<int(void*, int)>("pluginLaunch")(data, value); }
    int device() { return find<int()>("pluginDevice")(); }
    int setDevice(int device) { return find<int(int)>("pluginSetDevice")(device); }

private:
    template <class Function>
    Function* find(const char* name) {
        return reinterpret_cast<Function*>(platform::findSymbol(m_library, name));
    }

    void* m_library;
};

template <class Action>
std::string printedBy(Action action) {
    testing::internal::CaptureStderr();
    action();
    return testing::internal::GetCapturedStderr();
}

} // namespace orochi::test
