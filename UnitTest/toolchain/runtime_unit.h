// What oroc++ would put into a file.
#pragma once

#include <Toolchain/abi/calls.h>
#include <cuda_runtime.h>

#include <cstring>
#include <string>
#include <vector>

extern "C" int oroRuntimeConfigure(dim3 grid, dim3 block, size_t sharedMem, cudaStream_t stream);

namespace orochi::test {

/// Each target with its image.
using Images = std::vector<std::pair<std::string, std::string>>;

inline std::string packCode(const Images& images, const std::string& hostDeviceFolder = "") {
    toolchain::CodeHeader header;
    std::string bytes(sizeof header + images.size() * sizeof(toolchain::ImageEntry), '\0');
    const auto append = [&](const std::string& part) {
        bytes.resize((bytes.size() / toolchain::kImageAlignment + 1) * toolchain::kImageAlignment);
        bytes += part + '\0';
        return bytes.size() - part.size() - 1;
    };
    for (const auto& [target, image] : images) {
        toolchain::ImageEntry entry;
        target.copy(entry.target, sizeof entry.target - 1);
        entry.offset = append(image);
        entry.size = image.size();
        std::memcpy(&bytes[sizeof header + header.imageCount++ * sizeof entry], &entry, sizeof entry);
    }
    header.sourceName = append("kernels.cu");
    header.hostDeviceFolder = append(hostDeviceFolder);
    header.size = bytes.size();
    std::memcpy(bytes.data(), &header, sizeof header);
    return bytes;
}

class Unit {
public:
    explicit Unit(std::string code) : m_code(std::move(code)) {
        const toolchain::CodeWrapper wrapper = {0, 1, reinterpret_cast<toolchain::CodeHeader*>(m_code.data()), nullptr};
        m_unit = oroRuntimeRegisterUnit(&wrapper);
    }
    ~Unit() { oroRuntimeUnregisterUnit(m_unit); }
    Unit(const Unit&) = delete;
    Unit& operator=(const Unit&) = delete;

    void addKernel(const void* kernel, const char* name) {
        oroRuntimeRegisterKernel(m_unit, kernel, name, name, -1, nullptr, nullptr, nullptr, nullptr, nullptr);
    }

    template <class T>
    void addVariable(const T& variable, const char* name) {
        oroRuntimeRegisterVariable(m_unit, &variable, name, name, 0, sizeof variable, 0, 0);
    }

    void addManaged(int*& pointer, int& initialValue, const char* name) {
        oroRuntimeRegisterManaged(m_unit, reinterpret_cast<void**>(&pointer), &initialValue, name, sizeof(int), 1024);
    }

private:
    std::string m_code;
    toolchain::Unit* m_unit;
};

/// The second half of <<<>>>.
template <class... Arguments>
void callKernel(const void* kernel, Arguments... arguments) {
    (oroRuntimeAddArgument(static_cast<void*>(&arguments), sizeof(Arguments), 0),
     ...); // NOLINT(bugprone-sizeof-expression)
    oroRuntimeLaunch(kernel);
}

/// kernel<<<1, block, 0, stream>>>(arguments...), and its error.
template <class... Arguments>
cudaError_t launch(const void* kernel, dim3 block, cudaStream_t stream, Arguments... arguments) {
    oroRuntimeConfigure(1, block, 0, stream);
    callKernel(kernel, arguments...);
    return cudaGetLastError();
}

} // namespace orochi::test
