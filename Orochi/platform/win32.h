// windows.h, and conversion to and from its strings. Only the Windows files of platform/ include this.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <string>
#include <string_view>

namespace orochi::platform {

std::wstring widen(std::string_view text);
std::string narrow(std::wstring_view text);
std::string describeWindowsError(DWORD code);

} // namespace orochi::platform
