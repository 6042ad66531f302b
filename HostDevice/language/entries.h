// The list through which the runtime finds kernels, and the loop that runs a kernel's threads.
#pragma once
#pragma GCC system_header

extern "C" {
const oro_host::Entry* oroHostEntries;
}

namespace oro_host {

template <class... Arguments>
struct Layout {
    Parameter parameters[sizeof...(Arguments) + 1] = {};
    Size size = 0;

    constexpr Layout() {
        [[maybe_unused]] Parameter* next = parameters;
        ((size = (size + alignof(Arguments) - 1) / alignof(Arguments) * alignof(Arguments),
          *next++ = {size, sizeof(Arguments)}, size += sizeof(Arguments)),
         ...);
    }
};

template <class... Arguments>
constexpr Layout<Arguments...> kLayout{};

template <Size... I>
struct Indexes {};
template <Size N, Size... I>
struct MakeIndexes : MakeIndexes<N - 1, N - 1, I...> {};
template <Size... I>
struct MakeIndexes<0, I...> : Indexes<I...> {};

// The kernel is a template argument, so it is inlined and a thread that never waits costs one iteration.
template <auto Kernel, class... Arguments>
void runThreads(Block* running, Arguments... arguments) {
    block = running;
    blockIdx = __builtin_bit_cast(uint3, running->blockIndex);
    blockDim = __builtin_bit_cast(uint3, running->blockSize);
    gridDim = __builtin_bit_cast(uint3, running->gridSize);
    const Index* const order = running->order;
    const unsigned count = running->count;
    for (unsigned i = running->next; i < count;) {
        threadIdx = {order[i].x, order[i].y, order[i].z};
        running->next = ++i;
        Kernel(arguments...);
        if (running->next != i) break; // it waited, and other fibers took all the remaining threads
    }
}

template <auto Kernel, class... Arguments, Size... I>
void unpack(Block* running, Indexes<I...> /*indexes*/) {
    runThreads<Kernel, Arguments...>(running, *reinterpret_cast<const Arguments*>(
                                                  running->arguments + kLayout<Arguments...>.parameters[I].offset)...);
}

template <auto Kernel, class... Arguments>
Entry describe(const char* name, void (*address)(Arguments...)) {
    const auto run = [](Block* running) { unpack<Kernel, Arguments...>(running, MakeIndexes<sizeof...(Arguments)>()); };
    return {name,   reinterpret_cast<void*>(address), kLayout<Arguments...>.size,
            run,    kLayout<Arguments...>.parameters, sizeof...(Arguments),
            nullptr};
}

template <auto Variable, class T, class = decltype(static_cast<const volatile void*>(static_cast<T*>(nullptr)))>
Entry describe(const char* name, T* address) {
    return {name,   const_cast<void*>(static_cast<const volatile void*>(address)), sizeof(T), nullptr, nullptr, 0,
            nullptr};
}

template <auto Address>
struct Registration : Entry {
    explicit Registration(const char* entryName) : Entry(describe<Address>(entryName, Address)) {
        next = oroHostEntries;
        oroHostEntries = this;
    }
};

} // namespace oro_host
