// A library's kernels. oroc++ links them as machine code. After another linker they are compiled when first needed.
#pragma once

#include "../../Orochi/Error.h"
#include "../../Orochi/platform/function_ref.h"

#include <map>
#include <memory>

namespace orochi::libraries {

/// The object that oroc++ makes has the code, and takes the place of the archive's, which has the compiler.
struct KernelSource {
    const void* code;
    oroFunction_t (*compile)(const char* name, std::shared_ptr<void>& owner);
};

/// Those of one context, which must be current.
class Kernels {
public:
    explicit Kernels(const KernelSource& source) : m_source(source) {}

    void launch(const std::string& name, unsigned blocks, unsigned rows, unsigned threads, oroStream_t stream,
                const void* parameters);

private:
    const KernelSource& m_source;
    std::shared_ptr<void> m_owner;
    std::map<std::string, oroFunction_t> m_functions;
};

/// Memory on the current device.
std::shared_ptr<void> allocate(size_t bytes);

/// Gives the thread a device, and does the work. It prints why that failed, as programs often check no status.
oroError_t attempt(FunctionRef<void()> work);

} // namespace orochi::libraries
