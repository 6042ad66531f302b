// Every public header of the host, after the one whose macros are the most troublesome.
#ifdef _WIN32
#include <windows.h>
#endif

#include <Orochi/GpuMemory.h>
#include <Orochi/Graph.h>
#include <Orochi/OrochiRuntime.h>
#include <Orochi/Texture.h>
#include <ParallelPrimitives/RadixSort.h>
