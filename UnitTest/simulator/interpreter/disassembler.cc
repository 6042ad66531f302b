#include "disassembler.h"

#include "../gpu/settings.h"
#include "../instructions/instruction.h"

#include <Orochi/platform/text.h>

#include <amd_comgr/amd_comgr.h>

#include <cstdio>
#include <mutex>

#include <dlfcn.h>

namespace simulator {
namespace {

struct Request {
    std::string_view bytes;
    std::string text;
};

u64 readBytes(u64 from, char* to, u64 size, void* request) {
    const std::string_view bytes = static_cast<Request*>(request)->bytes;
    return from < bytes.size() ? bytes.copy(to, size, from) : 0;
}

void keepText(const char* text, void* request) { static_cast<Request*>(request)->text = orochi::trim(text); }
void ignoreAddress(u64, void*) {}

struct Comgr {
    std::mutex mutex;
    decltype(&amd_comgr_disassemble_instruction) disassemble;
    amd_comgr_disassembly_info_t info{};

    // HIP has loaded it by now, and a second copy of LLVM would clash with that one.
    Comgr() {
        void* library = dlopen("libamd_comgr.so.2", RTLD_NOW | RTLD_NOLOAD);
        if (!library) library = dlopen("libamd_comgr.so.3", RTLD_NOW | RTLD_NOLOAD);
        if (!library) throw Stop{"HIP has not loaded libamd_comgr, which is needed to read machine code"};
        const auto create = reinterpret_cast<decltype(&amd_comgr_create_disassembly_info)>(
            dlsym(library, "amd_comgr_create_disassembly_info"));
        disassemble = reinterpret_cast<decltype(disassemble)>(dlsym(library, "amd_comgr_disassemble_instruction"));
        const std::string isa = orochi::concat("amdgcn-amd-amdhsa--", target().name);
        if (!create || create(isa.c_str(), readBytes, keepText, ignoreAddress, &info) != AMD_COMGR_STATUS_SUCCESS)
            throw Stop{orochi::concat("libamd_comgr cannot read machine code for ", target().name)};
    }
};

} // namespace

Disassembly disassemble(std::string_view bytes) {
    Comgr& comgr = forever<Comgr>();
    const std::lock_guard<std::mutex> lock(comgr.mutex);
    Request request = {bytes, {}};
    u64 size = 0;
    if (comgr.disassemble(comgr.info, 0, &request, &size) == AMD_COMGR_STATUS_SUCCESS)
        return {request.text, unsigned(size)};
    u32 word = 0;
    bytes.copy(reinterpret_cast<char*>(&word), sizeof word);
    char reason[64];
    std::snprintf(reason, sizeof reason, "the instruction with the bits 0x%08x is not known", word);
    throw Stop{reason};
}

} // namespace simulator
