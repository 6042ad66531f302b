// What a compiler's driver needs of the system, and a library does not.
#pragma once

#include <string>
#include <vector>

namespace orochi::toolchain {

/// From now on a signal that would end the process is only noted, so that it can tidy up first.
void deferSignals();
bool isInterrupted();

/// Passes the signal on to the programs that are running.
void interruptChildren();

/// Ends the process with the signal, if one came. From now on signals act at once.
void raiseDeferredSignal();

/// Runs a program with our own input and output, and returns its status as a shell would.
int runAttached(const std::vector<std::string>& command);

bool wantsColour();

/// Whether far more threads wait to run than the machine has cores.
bool isMachineOverloaded();

} // namespace orochi::toolchain
