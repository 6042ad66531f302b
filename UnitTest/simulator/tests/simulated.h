// These tests check the simulated GPU itself, so they give hiprtc their sources as they are.
#pragma once

#include "../../support/support.h"

namespace orochi::test {

using Words = std::vector<uint32_t>;

class Simulated : public testing::Test {
protected:
    void SetUp() override {
        GTEST_FLAG_SET(death_test_style, "threadsafe");
        const std::vector<Oro::Device> devices = Oro::Device::all();
        if (devices.empty() || !startsWith(devices[0].properties().name, "Simulated GPU"))
            GTEST_SKIP() << "this needs the simulated GPU: run it with orosim";
        devices[0].select();
        m_target = devices[0].target();
        m_lanes = static_cast<unsigned>(devices[0].properties().warpSize);
    }

    bool isCdna() const { return m_lanes == 64; }

    static Oro::Program build(const std::string& source, std::vector<const char*> options = {}) {
        options.insert(options.begin(), {"-std=c++17", "-O3"});
        orortcProgram program = nullptr;
        size_t size = 0;
        orortcCreateProgram(&program, source.c_str(), "k.cu", 0, nullptr, nullptr);
        const bool isBuilt = orortcCompileProgram(program, int(options.size()), options.data()) == ORORTC_SUCCESS;
        (isBuilt ? orortcGetCodeSize : orortcGetProgramLogSize)(program, &size);
        std::string bytes(size, '\0');
        (isBuilt ? orortcGetCode : orortcGetProgramLog)(program, bytes.data());
        orortcDestroyProgram(&program);
        if (!isBuilt) throw std::runtime_error(bytes);
        return Oro::Program::load(bytes.data(), bytes.size());
    }

    /// A kernel `k` with this body, in which `t` is the thread's number in its block.
    static std::string kernelWith(const std::string& body) {
        return "extern \"C\" __global__ void k(unsigned* out) { const unsigned t = threadIdx.x;\n" + body + "\n}";
    }

    /// Runs such a kernel on a word of zero for each thread.
    static Words run(const std::string& source, unsigned threads, unsigned blocks = 1) {
        const Oro::Buffer<uint32_t> out(Words(size_t{threads} * blocks));
        const Oro::Program program = build(source);
        program.kernel("k")(blocks, threads, nullptr, out);
        return out.download();
    }

    std::string m_target;
    unsigned m_lanes = 0;
};

} // namespace orochi::test
