#include "copies.h"

#include "../../Orochi/platform/text.h"

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <new>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <link.h>
#include <pthread.h>
#endif

namespace orochi::runtime {
namespace {

// Copies may come from other releases and compilers, so these hold only plain data. A change needs another kLayout.
constexpr unsigned kLayout = 1;

using ResetListener = void (*)(oroDevice);

struct ListenerNode {
    std::atomic<ResetListener> listener;
    ListenerNode* next;
};

struct LeftoverNode {
    Leftover leftover;
    LeftoverNode* next;
};

struct Shared {
    std::atomic<unsigned> threadKey; ///< one more than the system's key
    std::atomic<ListenerNode*> listeners;
    std::atomic<LeftoverNode*> leftovers;
};

template <class Node>
void push(std::atomic<Node*>& list, Node* node) {
    node->next = list.load();
    while (!list.compare_exchange_weak(node->next, node)) continue;
}

#ifdef _WIN32

// Libraries can have heaps of their own.
void* allocateShared(size_t size) { return HeapAlloc(GetProcessHeap(), HEAP_ZERO_MEMORY, size); }
void freeShared(void* memory) { HeapFree(GetProcessHeap(), 0, memory); }

Shared* findShared() {
    const std::string name = concat("Local\\OrochiRuntime-", kLayout, '-', GetCurrentProcessId());
    const HANDLE mapping =
        CreateFileMappingA(INVALID_HANDLE_VALUE, nullptr, PAGE_READWRITE, 0, sizeof(Shared), name.c_str());
    return static_cast<Shared*>(mapping ? MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, sizeof(Shared)) : nullptr);
}

unsigned makeThreadKey() { return TlsAlloc(); }
void* threadValue(unsigned key) { return TlsGetValue(key); }
void setThreadValue(unsigned key, void* value) { TlsSetValue(key, value); }

#else

void* allocateShared(size_t size) { return std::calloc(1, size); }
void freeShared(void* memory) { std::free(memory); }

// A program exports no symbol to the libraries that it opens, but its notes can be read. Each copy has one that says
// how far from it the copy keeps its pointer to what is shared.
constexpr char kNoteName[8] = "OROCHI";
static_assert(kLayout == 1, "it is the type of the note");
asm(R"(
    .pushsection .bss.oroRuntimeShared, "aw", %nobits
    .balign 8
.LoroRuntimeShared: .zero 8
    .popsection
    .pushsection .note.orochi, "a", %note
    .balign 4
    .long 8, 4, 1
    .ascii "OROCHI\0\0"
    .long .LoroRuntimeShared - .
    .popsection
)");

int collectPointers(dl_phdr_info* file, size_t /*size*/, void* pointers) {
    for (const ElfW(Phdr)* segment = file->dlpi_phdr; segment != file->dlpi_phdr + file->dlpi_phnum; ++segment) {
        if (segment->p_type != PT_NOTE || segment->p_align != 4) continue;
        const auto padded = [](size_t size) { return (size + 3) / 4 * 4; };
        char* at = reinterpret_cast<char*>(file->dlpi_addr + segment->p_vaddr);
        for (const char* const end = at + segment->p_memsz; at + sizeof(ElfW(Nhdr)) <= end;) {
            const auto& note = *reinterpret_cast<const ElfW(Nhdr)*>(at);
            char* const content = at + sizeof note + padded(note.n_namesz);
            if (note.n_type == kLayout && note.n_namesz == sizeof kNoteName &&
                std::memcmp(at + sizeof note, kNoteName, sizeof kNoteName) == 0)
                static_cast<std::vector<Shared**>*>(pointers)->push_back(
                    reinterpret_cast<Shared**>(content + *reinterpret_cast<const int32_t*>(content)));
            at = content + padded(note.n_descsz);
        }
    }
    return 0;
}

Shared* findShared() {
    Shared* found = nullptr;
    // The outer call holds the loader's lock, which keeps other copies out and libraries where they are.
    const auto underLock = [](dl_phdr_info* /*file*/, size_t /*size*/, void* result) {
        Shared*& shared = *static_cast<Shared**>(result);
        std::vector<Shared**> pointers;
        dl_iterate_phdr(collectPointers, &pointers);
        for (Shared** pointer : pointers) shared = shared ? shared : *pointer;
        if (!shared) shared = static_cast<Shared*>(allocateShared(sizeof(Shared)));
        for (Shared** pointer : pointers) *pointer = shared;
        return 1;
    };
    dl_iterate_phdr(underLock, &found);
    return found;
}

unsigned makeThreadKey() {
    pthread_key_t key{};
    if (pthread_key_create(&key, nullptr) != 0) throw std::bad_alloc();
    return key;
}

void* threadValue(unsigned key) { return pthread_getspecific(key); }
void setThreadValue(unsigned key, void* value) { pthread_setspecific(key, value); }

#endif

template <class T>
T* required(void* memory) {
    if (!memory) throw std::bad_alloc();
    return static_cast<T*>(memory);
}

Shared& shared() {
    static Shared* const found = required<Shared>(findShared());
    return *found;
}

unsigned threadKey() {
    std::atomic<unsigned>& key = shared().threadKey;
    if (unsigned none = 0; key == 0) key.compare_exchange_strong(none, makeThreadKey() + 1);
    return key - 1;
}

std::atomic<ResetListener> ownListener{nullptr};

// Other copies must not call into a library that has been closed.
struct Listening {
    ListenerNode* const node = required<ListenerNode>(allocateShared(sizeof(ListenerNode)));

    Listening() { push(shared().listeners, node); }
    ~Listening() { node->listener = nullptr; }
    Listening(const Listening&) = delete;
    Listening& operator=(const Listening&) = delete;
};

template <class Matches>
std::vector<Leftover> takeMatching(Matches matches) {
    std::vector<Leftover> taken;
    for (LeftoverNode *node = shared().leftovers.exchange(nullptr), *next = nullptr; node; node = next) {
        next = node->next;
        if (!matches(node->leftover)) {
            push(shared().leftovers, node);
            continue;
        }
        taken.push_back(node->leftover);
        freeShared(node);
    }
    return taken;
}

} // namespace

int threadVendorOfProcess() { return static_cast<int>(reinterpret_cast<intptr_t>(threadValue(threadKey()))); }

void setThreadVendorOfProcess(int api) { setThreadValue(threadKey(), reinterpret_cast<void*>(intptr_t{api})); }

void leaveBehind(const Leftover& leftover) {
    auto* const node = static_cast<LeftoverNode*>(allocateShared(sizeof(LeftoverNode)));
    if (!node) return;
    node->leftover = leftover;
    push(shared().leftovers, node);
}

std::vector<Leftover> takeLeftovers(oroDevice device, unsigned long long context) {
    return takeMatching(
        [&](const Leftover& each) { return each.device == device && (each.context == 0 || each.context == context); });
}

void listenForResets(void (*listener)(oroDevice device)) {
    if (ownListener.exchange(listener)) return;
    static const Listening listening;
    listening.node->listener = listener;
}

void announceReset(oroDevice device) {
    takeMatching([&](const Leftover& each) { return each.device == device; });
    // This copy's node is empty in the destructors of the globals that are older than it.
    const ResetListener own = ownListener;
    if (own) own(device);
    for (const ListenerNode* node = shared().listeners; node; node = node->next)
        if (const ResetListener listener = node->listener; listener && listener != own) listener(device);
}

} // namespace orochi::runtime
