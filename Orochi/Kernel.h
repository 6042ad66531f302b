// Programs compiled through the cache or loaded from a bundle, and typed launches of their kernels.
#pragma once

#include "Buffer.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string_view>

namespace Oro {

/// What a program is compiled with. Set the members by name: later releases may add some.
struct CompileOptions {
    std::vector<std::string> options;           ///< in the vendor's spelling; -I and -D work everywhere
    std::map<std::string, std::string> headers; ///< text by include name
    std::vector<std::string> nameExpressions;   ///< such as "scale<float>"
    unsigned flags = 0;                         ///< oroCompileFlags
    std::string name;                           ///< a source string's name in messages
    std::string cacheDirectory;                 ///< empty for the default
};

namespace detail {

using SharedProgram = std::shared_ptr<ioroProgram_t>;

template <class T>
const T& kernelArgument(const T& value) {
    return value;
}
template <class T>
T* kernelArgument(const Buffer<T>& buffer) {
    return buffer.data();
}

inline std::string utf8(const std::filesystem::path& path) {
    const auto text = path.u8string(); // its type changes in C++20
    return {text.begin(), text.end()};
}

} // namespace detail

/// A kernel, which keeps its program loaded.
class Kernel {
public:
    /// Launches `grid` blocks of `block` threads. Where the driver knows the kernel's parameters, a wrong number or
    /// size of arguments throws.
    template <class... Arguments>
    void operator()(dim3 grid, dim3 block, oroStream_t stream, const Arguments&... arguments) const {
        launch(grid, block, stream, detail::kernelArgument(arguments)...);
    }

    /// A copy whose launches have this much `extern __shared__` memory, beyond CUDA's usual 48 KiB too.
    Kernel withSharedMemory(unsigned bytes) const {
        int allowed = 0;
        check(oroFuncGetAttribute(&allowed, ORO_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, m_function),
              "oroFuncGetAttribute");
        if (bytes > static_cast<unsigned>(allowed))
            check(oroFuncSetAttribute(m_function, oroFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(bytes)),
                  "oroFuncSetAttribute");
        Kernel copy = *this;
        copy.m_sharedBytes = bytes;
        return copy;
    }

    /// The C API's handle.
    oroFunction_t handle() const { return m_function; }

private:
    friend class Program;

    Kernel(detail::SharedProgram program, std::string name) : m_program(std::move(program)), m_name(std::move(name)) {
        check(oroProgramGetFunction(&m_function, m_program.get(), m_name.c_str()), "oroProgramGetFunction");
        const oroError_t unread = oroPeekAtLastError();
        std::vector<size_t> sizes;
        for (size_t offset = 0, size = 0; !m_parameterSizes;) {
            if (oroFuncGetParamInfo(m_function, sizes.size(), &offset, &size) != oroSuccess) break;
            size != 0 ? sizes.push_back(size) : void(m_parameterSizes = sizes);
        }
        if (unread == oroSuccess) oroGetLastError(); // a driver that cannot tell is no failure
    }

    template <class... Values>
    void launch(dim3 grid, dim3 block, oroStream_t stream, const Values&... values) const {
        static_assert((std::is_trivially_copyable_v<Values> && ...), "a kernel's arguments are copied as bytes");
        static_assert(!(std::is_array_v<Values> || ...), "pass a device pointer or a struct, not a host array");
        static constexpr std::array<size_t, sizeof...(Values)> kSizes = {
            sizeof(Values)...}; // NOLINT(bugprone-sizeof-expression)
        if (m_parameterSizes &&
            !std::equal(kSizes.begin(), kSizes.end(), m_parameterSizes->begin(), m_parameterSizes->end()))
            refuseArguments({kSizes.begin(), kSizes.end()});
        const void* const pointers[] = {std::addressof(values)..., nullptr};
        const oroError_t result = oroModuleLaunchKernel(m_function, grid.x, grid.y, grid.z, block.x, block.y, block.z,
                                                        m_sharedBytes, stream, pointers, nullptr);
        if (result != oroSuccess) throw Error(result, ("launching " + m_name).c_str());
    }

    [[noreturn]] void refuseArguments(const std::vector<size_t>& given) const {
        const auto list = [](const std::vector<size_t>& sizes) {
            std::string text;
            for (const size_t size : sizes) text += (text.empty() ? "" : ", ") + std::to_string(size);
            return '(' + text + ')';
        };
        detail::refuse(("launching " + m_name).c_str(), "its parameters have the sizes " + list(*m_parameterSizes) +
                                                            " and the arguments " + list(given));
    }

    detail::SharedProgram m_program;
    std::string m_name;
    oroFunction_t m_function = nullptr;
    unsigned m_sharedBytes = 0;
    std::optional<std::vector<size_t>> m_parameterSizes;
};

/// Kernels loaded into the current context. Copies share them, and so do equal programs.
class Program {
public:
    /// Compiles source text, or takes its code from the cache.
    static Program fromSource(std::string_view source, const CompileOptions& options = {}) {
        return build(source.empty() ? "" : source.data(), source.size(), options.name, options);
    }

    /// Compiles a file, or takes its code from the cache.
    static Program fromFile(const std::filesystem::path& path, const CompileOptions& options = {}) {
        return build(nullptr, 0, detail::utf8(path), options);
    }

    /// Loads precompiled code, as oroProgramLoad.
    static Program load(const void* image, size_t size, const char* name = nullptr) {
        oroProgram program = nullptr;
        check(oroProgramLoad(&program, image, size, name), "oroProgramLoad");
        return {program, ""};
    }

    /// Loads precompiled code from a file, as oroProgramLoadFile.
    static Program loadFile(const std::filesystem::path& path, const char* name = nullptr) {
        oroProgram program = nullptr;
        check(oroProgramLoadFile(&program, detail::utf8(path).c_str(), name), "oroProgramLoadFile");
        return {program, ""};
    }

    /// A kernel, by its extern "C" name or by one of the name expressions.
    Kernel kernel(std::string name) const { return {m_program, std::move(name)}; }

    /// The device address of a __device__ or __constant__ variable, which must hold at least one T.
    template <class T>
    T* global(const std::string& name) const {
        void* address = nullptr;
        size_t size = 0;
        check(oroProgramGetGlobal(&address, &size, handle(), name.c_str()), "oroProgramGetGlobal");
        if (size < sizeof(T))
            detail::refuse("Oro::Program::global", name + " has only " + std::to_string(size) + " bytes");
        return static_cast<T*>(address);
    }

    /// The compiler's warnings.
    const std::string& log() const { return m_log; }

    /// The C API's handle.
    oroProgram handle() const { return m_program.get(); }

private:
    Program(oroProgram program, const char* log) : m_program(program, oroProgramRelease), m_log(log) {}

    static Program build(const char* source, size_t size, const std::string& path, const CompileOptions& from) {
        std::vector<const char*> texts;
        texts.reserve(from.options.size() + from.nameExpressions.size() + 2 * from.headers.size());
        for (const std::string& option : from.options) texts.push_back(option.c_str());
        for (const std::string& expression : from.nameExpressions) texts.push_back(expression.c_str());
        for (const auto& header : from.headers) texts.push_back(header.first.c_str());
        for (const auto& header : from.headers) texts.push_back(header.second.c_str());

        oroProgramDesc desc = ORO_PROGRAM_DESC_INIT;
        desc.source = source;
        desc.sourceSize = size;
        desc.path = path.c_str();
        desc.options = texts.data();
        desc.optionCount = from.options.size();
        desc.nameExpressions = desc.options + desc.optionCount;
        desc.nameExpressionCount = from.nameExpressions.size();
        desc.headerNames = desc.nameExpressions + desc.nameExpressionCount;
        desc.headerCount = from.headers.size();
        desc.headers = desc.headerNames + desc.headerCount;
        desc.flags = from.flags;
        desc.cacheDirectory = from.cacheDirectory.c_str();
        oroProgram program = nullptr;
        if (const oroError_t result = oroProgramBuild(&program, &desc); result != oroSuccess)
            throw Error(result, "oroProgramBuild", oroGetCompileLog());
        return {program, oroGetCompileLog()};
    }

    detail::SharedProgram m_program;
    std::string m_log;
};

} // namespace Oro
