// A library that is no driver: another fake's dependency, or a stand-in for comgr and nvrtc's builtins.
#include "fake.h"

FAKE_EXPORT int fakeDependency() { return 1; }
