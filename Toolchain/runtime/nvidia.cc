#include "nvidia.h"

#include "../../Orochi/core/routing.h"
#include "../../Orochi/cuda/backend.h"
#include "../../Orochi/platform/library.h"
#include "../../Orochi/platform/text.h"

namespace orochi::runtime {

bool isOnNvidia() { return currentVendor() == &cuda::vendor(); }

oroError_t callNvidia(const char* symbol, std::initializer_list<Word> arguments) {
    if (!isOnNvidia()) return fail(oroErrorNotSupported, concat("only an NVIDIA GPU can do what ", symbol, " does"));
    if (!routeThread(Needs::Context)) return lastFailure().error;
    const auto function = reinterpret_cast<AnyFunction>(platform::findSymbol(cuda::vendor().runtime()->handle, symbol));
    if (!function) return cuda::DriverPolicy::missing(symbol);
    const auto call = [&] { return static_cast<int>(callWithArray(function, arguments.begin(), arguments.size())); };
    int status = call();
    if (status != 0 && cuda::DriverPolicy::recover(status)) status = call();
    return status == 0 ? oroSuccess : cuda::DriverPolicy::failed(symbol, status);
}

int nvidiaCodeOf(oroError_t error) {
    const oroErrorInfo& failure = lastFailure();
    const bool isNvidias = failure.error == error && startsWith(failure.nativeCall, "cu");
    return isNvidias && cuda::translateError(failure.nativeCode) == error ? failure.nativeCode : error;
}

} // namespace orochi::runtime
