// What a running kernel asks of its runner, other than to wait: textures, and ending the launch.
#include "block.h"

namespace orochi::host {

// A worker keeps the textures that a launch uses, so that a fetch takes no lock.
const Texture& BlockRunner::textureOf(const void* handle, const Frame& frame) {
    auto& [known, texture] = m_textures[reinterpret_cast<uintptr_t>(handle) % std::size(m_textures)];
    if (known == handle && texture) return *texture;
    std::string problem;
    known = handle;
    texture = textureForKernel(handle, problem);
    if (!texture) failInThread(hipErrorIllegalAddress, problem, frame);
    return *texture;
}

void BlockRunner::onFetch(Block* block, const void* handle, const oro_host::TextureFetch* fetch,
                          oro_host::Texel* texel) {
    auto& self = *static_cast<BlockRunner*>(block);
    const Frame frame = ORO_CALLERS_FRAME;
    if (const char* problem = fetchTexel(*texel, self.textureOf(handle, frame), *fetch))
        self.failInThread(hipErrorIllegalAddress, problem, frame);
}

void BlockRunner::onSurface(Block* block, const void* handle, const oro_host::SurfaceAccess* access) {
    auto& self = *static_cast<BlockRunner*>(block);
    const Frame frame = ORO_CALLERS_FRAME;
    if (const char* problem = host::accessSurface(self.textureOf(handle, frame), *access))
        self.failInThread(hipErrorIllegalAddress, problem, frame);
}

void BlockRunner::onAbort(Block* block, const char* expression, const char* file, int line) {
    auto& self = *static_cast<BlockRunner*>(block);
    const Frame frame = line != 0 ? Frame{} : ORO_CALLERS_FRAME;
    if (!expression) self.failInThread(hipErrorLaunchFailure, "trapped", frame);
    self.failInThread(
        hipErrorAssert,
        concat("stopped, as an assertion failed: ", expression, line != 0 ? concat(", at ", file, ':', line) : ""),
        frame);
}

void BlockRunner::onFault(hipError_t error, const std::string& what, const void* code) {
    failInThread(error, what, {nullptr, code});
}

void BlockRunner::failInThread(hipError_t error, const std::string& what, const Frame& frame) {
    const std::string thread = currentThread ? describeThread(currentThread(), m_grid->launch) : "a thread";
    fail({error, concat(thread, ' ', what, describeLine(frame, *m_module))});
}

void BlockRunner::fail(const Failure& failure) {
    // A value that was never written is the likelier cause.
    if (m_checker && failure.error != hipErrorLaunchFailure) record(m_checker->settle());
    record(failure);
    void* abandoned = nullptr;
    oroHostSwitch(&abandoned, &m_worker);
}

bool BlockRunner::record(const Failure& failure) {
    if (failure.error == hipSuccess) return false;
    if (!m_grid->hasFailed.exchange(true))
        m_grid->failure = {failure.error, concat("kernel ", m_grid->launch.kernel->name, ", block ",
                                                 describeIndex(blockIndex), ": ", failure.reason)};
    return true;
}

std::string BlockRunner::describeWait(unsigned thread) const {
    return concat(describeThread(thread, m_grid->launch), " waits", m_checker ? m_checker->describeLineOf(thread) : "");
}

} // namespace orochi::host
