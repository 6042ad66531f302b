// The kernels that the simulated GPU plays by name: the runtime's own copies and fills, and the tests' `add`.
// Any other kernel completes without effect.
#include "simulator.h"

#include <algorithm>
#include <array>

#include <dlfcn.h>

namespace simulator {
namespace {

using Long4 = std::array<size_t, 4>;
using Int4 = std::array<uint32_t, 4>;

/// Reads a kernel's arguments in order. Each is aligned to its size, as OpenCL's vectors are.
class Arguments {
public:
    explicit Arguments(const void* bytes) : m_bytes(static_cast<const char*>(bytes)) {}

    template <class... T>
    std::tuple<T...> take() {
        return {next<T>()...};
    }

private:
    template <class T>
    T next() {
        constexpr size_t kSize = sizeof(std::array<T, 1>);
        T value;
        m_offset = (m_offset + kSize - 1) / kSize * kSize;
        std::memcpy(&value, m_bytes + m_offset, kSize);
        m_offset += kSize;
        return value;
    }

    const char* m_bytes;
    size_t m_offset = 0;
};

bool isHip5() { return dlopen("libamdhip64.so.5", RTLD_LAZY | RTLD_NOLOAD) != nullptr; }

void fill(char* to, size_t bytes, const char* pattern, size_t patternBytes) {
    for (size_t i = 0; i < bytes; ++i) to[i] = pattern[i % patternBytes];
}

// The destination comes as one of four pointers, to items of 1, 2, 4 and 8 bytes.
void fillRows(Arguments& arguments, bool hasRows) {
    char* to = nullptr;
    size_t unit = 0;
    for (const size_t bytes : {1U, 2U, 4U, 8U})
        if (const auto [pointer] = arguments.take<char*>(); pointer) std::tie(to, unit) = std::pair(pointer, bytes);
    const auto [pattern, patternUnits, offset, width] = arguments.take<char*, uint32_t, size_t, size_t>();
    const auto [height, pitch] = hasRows ? arguments.take<size_t, size_t>() : std::tuple<size_t, size_t>(1, 0);
    for (size_t y = 0; y < height; ++y)
        fill(to + (offset + y * pitch) * unit, width * unit * (hasRows ? 1 : patternUnits), pattern,
             patternUnits * unit);
}

void waitForValue(Arguments& arguments) {
    const auto words = arguments.take<volatile uint32_t*, volatile uint64_t*>();
    const auto wanted = arguments.take<uint64_t, uint64_t, uint64_t>();
    waitUntil([&] {
        const auto [narrow, wide] = words;
        const auto [value, condition, mask] = wanted;
        const uint64_t now = (narrow ? *narrow : *wide) & mask;
        const uint64_t neither = ~(now | value) & mask & (narrow ? UINT32_MAX : UINT64_MAX);
        const bool outcomes[] = {now >= value, now == value, (now & value) != 0, neither != 0};
        return outcomes[condition];
    });
}

// A buffer that is copied to or from an image: its origin counts up to 4 bytes, and its pitches count texels.
Box bufferBeside(const Image& image, char* buffer, const Long4& origin, const Long4& pitch) {
    const size_t texel = image.texelBytes;
    return {buffer + origin[0] * std::min<size_t>(texel, 4), pitch[0] * texel, pitch[1] * texel};
}

void runImageCopy(const std::string& name, Arguments& arguments) {
    if (name == "copyBufferToImage") {
        const auto [buffer, image, from, to, size, format, pitch] =
            arguments.take<char*, Image*, Long4, Int4, Int4, Int4, Long4>();
        copyBox(image->at(to[0], to[1], to[2]), bufferBeside(*image, buffer, from, pitch), size[0] * image->texelBytes,
                size[1], size[2]);
    } else if (name == "copyImageToBuffer") {
        const auto [image, buffer, asShorts, asBytes, from, to, size, format, pitch] =
            arguments.take<Image*, char*, char*, char*, Int4, Long4, Int4, Int4, Long4>();
        copyBox(bufferBeside(*image, buffer, to, pitch), image->at(from[0], from[1], from[2]),
                size[0] * image->texelBytes, size[1], size[2]);
    } else if (name == "copyImage" || name == "copyImage1DA") {
        const auto [source, image, from, to, size] = arguments.take<Image*, Image*, Int4, Int4, Int4>();
        copyBox(image->at(to[0], to[1], to[2]), source->at(from[0], from[1], from[2]), size[0] * image->texelBytes,
                size[1], size[2]);
    }
}

void runRuntimesKernel(const std::string& name, Arguments& arguments) {
    if (name == "fillBufferAligned2D" || (name == "fillBufferAligned" && isHip5())) {
        fillRows(arguments, name == "fillBufferAligned2D");
    } else if (name == "fillBufferAligned") {
        const auto [to, pattern, units, unit, end] = arguments.take<char*, char*, uint32_t, uint32_t, char*>();
        fill(to, static_cast<size_t>(end - to), pattern, size_t{units} * unit);
    } else if (name == "copyBuffer" && !isHip5()) {
        const auto [from, to, bytes] = arguments.take<char*, char*, size_t>();
        std::memmove(to, from, bytes);
    } else if (name == "copyBuffer") {
        const auto [from, to, fromAt, toAt, words, rest] = arguments.take<char*, char*, size_t, size_t, size_t, int>();
        std::memmove(to + toAt, from + fromAt, (words - 1) * 4 + static_cast<size_t>(rest));
    } else if (name == "copyBufferAligned") {
        const auto [from, to, fromAt, toAt, count, unit] =
            arguments.take<char*, char*, size_t, size_t, size_t, uint32_t>();
        std::memmove(to + toAt * unit, from + fromAt * unit, count * unit);
    } else if (name == "copyBufferRect" || name == "copyBufferRectAligned") {
        const auto [from, to, fromBox, toBox, size] = arguments.take<char*, char*, Long4, Long4, Long4>();
        const auto box = [unit = size[3]](char* base, const Long4& b) {
            return Box{base + b[2] * unit, b[0] * unit, b[1] * unit};
        };
        copyBox(box(to, toBox), box(from, fromBox), size[0] * size[3], size[1], size[2]);
    } else if (name == "streamOpsWrite") {
        const auto [narrow, wide, value] = arguments.take<uint32_t*, uint64_t*, uint64_t>();
        narrow ? answer(narrow, static_cast<uint32_t>(value)) : answer(wide, value);
    } else if (name == "streamOpsWait") {
        waitForValue(arguments);
    } else {
        runImageCopy(name, arguments);
    }
}

} // namespace

void runKernel(const hsa_kernel_dispatch_packet_t& packet) {
    const std::string name = kernelAt(packet.kernel_object);
    Arguments arguments(packet.kernarg_address);
    if (const std::string prefix = "__amd_rocclr_"; name.rfind(prefix, 0) == 0)
        return runRuntimesKernel(name.substr(prefix.size()), arguments);
    if (name != "add") return;
    const auto [values, amount] = arguments.take<int*, int>();
    for (uint32_t i = 0; i < packet.grid_size_x; ++i) values[i] += amount;
}

} // namespace simulator
