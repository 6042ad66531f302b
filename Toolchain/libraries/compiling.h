// Compiles a library's kernels for a program that oroc++ has not linked.
#pragma once

#include "../../Orochi/Kernel.h"
#include "../../Orochi/support/embedded.h"
#include "kernels.h"

namespace orochi::libraries {

template <const EmbeddedFile* Source>
oroFunction_t compileKernel(const char* name, std::shared_ptr<void>& owner) {
    if (!owner) owner = std::make_shared<Oro::Program>(Oro::Program::fromSource(Source->text()));
    return static_cast<const Oro::Program*>(owner.get())->kernel(name).handle();
}

} // namespace orochi::libraries
