// The images in a file's device code, and which of them a device gets.
#pragma once

#include "../../Orochi/platform/function_ref.h"
#include "../abi/device_code.h"
#include "types.h"

namespace orochi::runtime {

/// Whether an image of any kind starts as oroc++'s device code does.
bool isDeviceCode(const void* image);

/// Whether it is also of this release's version.
bool isReadable(const toolchain::CodeHeader* code);

const char* sourceNameOf(const toolchain::CodeHeader* code);

/// Offers the images that suit the thread's device, best first, until one loads.
oroError_t loadBestImage(const toolchain::CodeHeader* code, FunctionRef<oroError_t(const void* image)> load);

} // namespace orochi::runtime
