// The process and its environment.
#pragma once

#include "function_ref.h"

#include <optional>
#include <string>
#include <vector>

namespace orochi::platform {

#ifdef _WIN32
constexpr bool kWindows = true;
#else
constexpr bool kWindows = false;
#endif

/// A variable exactly as it is set. A setuid program sees none.
std::optional<std::string> rawVariable(const char* name);

/// A variable without the blanks and quotes that batch files leave around it. Empty when unset.
std::string variable(const char* name);

/// The absolute folders in a variable such as PATH. Relative ones would search the current folder.
std::vector<std::string> foldersInVariable(const char* name);

std::string executablePath();

/// The C++ compiler that the host device runs. Empty if there is none.
std::string findHostCompiler();

/// Runs a function in the child after each fork, where there is fork.
void callInForkedChild(void (*function)());

bool isMainThread();

constexpr size_t kDeepStackBytes = size_t{64} << 20U;

/// Calls a function with at least as much stack as a main thread has under Linux, on another thread if need be.
void callWithDeepStack(FunctionRef<void()> function);

struct PciDevice {
    unsigned vendorId, deviceId;
    std::string address;
    std::optional<std::string> driver; ///< empty if none is bound; absent where the system does not tell
};

/// The display and compute controllers on the PCI bus.
std::vector<PciDevice> listPciGpus();

/// The program's arguments as UTF-8, without its name. Windows gives main only the user's code page.
std::vector<std::string> programArguments(int argc, char** argv);

/// Sets a variable for this process and its children. Null removes it.
void setVariable(const char* name, const char* value);

/// A path of the operating system, such as /dev/kfd. Tests move them all by setting ORO_SYSTEM_ROOT.
std::string systemPath(const std::string& path);

/// Where Windows keeps the drivers' libraries: System32. Empty elsewhere.
std::string driverFolder();

/// Whether Windows drives the GPUs, natively or for WSL.
bool hasWindowsDrivers();

} // namespace orochi::platform
