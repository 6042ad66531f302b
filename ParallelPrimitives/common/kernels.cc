#include "kernels.h"

#include "../../Orochi/Ownership.h"
#include "launchers.h"
#include "variant_source.h"

#include <utility>

namespace orochi::primitives {

Kernels::Kernels(const Variant& wanted, std::optional<Prebuilt> prebuilt, std::string whyCompiled)
    : m_wanted(wanted), m_policy(prebuilt ? prebuilt->policy : static_cast<const Policy&>(wanted)),
      m_prebuilt(std::move(prebuilt)), m_whyCompiled(std::move(whyCompiled)) {
    Variant& v = m_wanted;
    for (std::string_view* text : {&v.source, &v.transform, &v.operation, &v.predicate, &v.key.name, &v.input.name,
                                   &v.value.name, &v.constant.name})
        *text = m_texts.emplace_back(*text);
}

Kernels::Kernels(const CompiledKernels& compiled, const CompiledCall& call)
    : m_policy(compiled.policy), m_compiled(&compiled), m_compiledCall(&call) {}

const Launchers& Kernels::launchers() const {
    static constexpr Launchers kNone;
    return m_prebuilt && m_prebuilt->launchers ? *m_prebuilt->launchers : kNone;
}

oroError_t Kernels::loadProgram() {
    if (m_prebuilt) {
        m_program = m_prebuilt->program;
        const std::string_view bundle = m_prebuilt->bundle;
        return m_program ? oroSuccess
                         : oroProgramLoad(&m_program, bundle.data(), bundle.size(), m_prebuilt->name.c_str());
    }
    const oroError_t error = m_pending ? oroPendingProgramGet(&m_program, m_pending)
                                       : oroProgramBuild(&m_program, &VariantSource(m_wanted).desc());
    if (m_pending) oroPendingProgramRelease(std::exchange(m_pending, nullptr));
    if (error == oroSuccess || m_whyCompiled.empty()) return error;
    return oroSetLastError(error, concat(m_whyCompiled, ", and ", oroGetLastErrorInfo()->message).c_str());
}

oroError_t Kernels::findFunctions() {
    for (size_t i = 0; i < kMostKernels; ++i) {
        const char* const name = m_wanted.algorithm->kernels[i];
        const std::string symbol = m_prebuilt ? m_prebuilt->symbols[i] : name ? symbolOf(name) : "";
        if (symbol.empty()) break;
        ORO_TRY(oroProgramGetFunction(&m_functions[i], m_program, symbol.c_str()));
        ORO_TRY(oroFuncSetAttribute(m_functions[i], oroFuncAttributeMaxDynamicSharedMemorySize,
                                    static_cast<int>(sharedBytes())));
    }
    return oroSuccess;
}

oroError_t Kernels::loadUnlocked() {
    if (m_isLoaded) return oroSuccess;
    if (m_compiled) {
        for (size_t i = 0; i < kMostKernels; ++i)
            if (const void* const symbol = m_compiled->symbols[i])
                ORO_TRY(m_compiledCall->findFunction(&m_functions[i], symbol));
        m_isLoaded = true;
        return oroSuccess;
    }
    const Oro::detail::RelaxedCapture relaxed;
    ORO_TRY(loadProgram());
    const oroError_t error = findFunctions();
    if (error != oroSuccess && !(m_prebuilt && m_prebuilt->program)) oroProgramRelease(m_program);
    m_isLoaded = error == oroSuccess;
    return error;
}

oroError_t Kernels::load() {
    if (m_isLoaded) return oroSuccess;
    const std::lock_guard<std::mutex> lock(m_loading);
    return loadUnlocked();
}

bool Kernels::loadInBackground() {
    if (m_isLoaded) return true;
    const std::unique_lock<std::mutex> lock(m_loading, std::try_to_lock);
    if (!lock) return false;
    // The call goes on with other kernels, so a failure here is not its failure, and is not tried again.
    const oroError_t unread = oroPeekAtLastError();
    int isReady = isPrebuilt() ? 1 : 0;
    if (isReady == 0 && !std::exchange(m_hasStartedInBackground, true))
        oroPendingProgramCreate(&m_pending, &VariantSource(m_wanted).desc());
    if (m_pending) oroPendingProgramIsReady(&isReady, m_pending);
    if (isReady != 0) loadUnlocked();
    if (unread == oroSuccess) oroGetLastError();
    return m_isLoaded;
}

} // namespace orochi::primitives
