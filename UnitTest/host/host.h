// Small kernels on the host device.
#pragma once

#include "../conformance/device.h"

namespace orochi::test {

class Host : public testing::Test {
protected:
    void SetUp() override {
        if (!platform::isFile(builtLibrary("OrochiHost")))
            GTEST_SKIP() << "the host device is built only on Linux, for x86-64 and AArch64";
        clearVariables();
        setVariable("ORO_BACKEND", "host");
        setVariable("ORO_CACHE", "off");
    }

    static Oro::Kernel kernelOf(const std::string& body, const std::string& prelude = "") {
        return Oro::Program::fromSource(
                   concat(prelude, "\nextern \"C\" __global__ void k(int* out) { const int t = threadIdx.x;\n", body,
                          '}'))
            .kernel("k");
    }

    static Ints run(const std::string& body, unsigned blocks, unsigned threads, const std::string& prelude = "") {
        Oro::Device().select();
        const Oro::Buffer<int> out(Ints(size_t{blocks} * threads, 0));
        kernelOf(body, prelude)(blocks, threads, nullptr, out);
        return out.download();
    }

    static std::string failureOf(const std::string& body) {
        return thrownBy([&] { run(body, 3, 64); });
    }
};

} // namespace orochi::test
