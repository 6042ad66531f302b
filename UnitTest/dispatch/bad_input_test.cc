// Every function, with no driver, with a driver that lacks it, and with null arguments.
#include "any_call.h"

namespace orochi::test {
namespace {

using BadInput = FakeMachine;

Adjust acceptableTo(const AnyFunction& function) {
    return [&](size_t parameter, void* argument, size_t /*size*/) { makeAcceptable(function, parameter, argument); };
}

TEST_F(BadInput, WithNoDriverEveryRoutedFunctionSaysWhy) {
    initialize();
    liveHandles = {reinterpret_cast<orortcProgram>(this), reinterpret_cast<orortcLinkState>(this)};
    std::vector<uint64_t> arguments;
    for (const AnyFunction& function : allFunctions()) {
        if (function.route == "own") continue;
        oroSetLastError(oroSuccess, "");
        EXPECT_NE(function.call(acceptableTo(function), arguments), 0) << function.name;
        EXPECT_TEXT(lastMessage(), startsWith(function.name, "orortc") ? "did not make it" : "was not found")
            << function.name;
    }
}

TEST_F(BadInput, AllZeroArgumentsCrashNothing) {
    std::vector<uint64_t> arguments;
    for (const AnyFunction& function : allFunctions()) {
        const int result = function.call(
            [](size_t /*parameter*/, void* argument, size_t size) { std::memset(argument, 0, size); }, arguments);
        const bool isEmptyWork = startsWith(function.name, "oroMemcpy") || startsWith(function.name, "oroMemset2D");
        EXPECT_TRUE(result != 0 || isEmptyWork || !function.returnsStatus ||
                    (function.route == "own" && !contains(function.required, "r")))
            << function.name;
    }
}

TEST_F(BadInput, EachNullArgumentIsNamed) {
    installHip();
    ASSERT_ORO(initialize());
    liveHandles = {reinterpret_cast<orortcProgram>(this), reinterpret_cast<orortcLinkState>(this)};
    std::vector<uint64_t> arguments;
    for (const AnyFunction& function : allFunctions()) {
        for (size_t nulled = function.required.find('r'); nulled != std::string::npos;
             nulled = function.required.find('r', nulled + 1)) {
            oroSetLastError(oroSuccess, "");
            function.call(
                [&](size_t parameter, void* argument, size_t size) {
                    makeAcceptable(function, parameter, argument);
                    std::memset(argument, 0, parameter == nulled ? size : 0);
                },
                arguments);
            EXPECT_TRUE(startsWith(lastMessage(), function.name + ": ") && endsWith(lastMessage(), " is null"))
                << function.name << ' ' << nulled;
        }
    }
}

TEST_F(BadInput, WhatTheDriverLacksIsNotSupported) {
    installHip();
    ASSERT_ORO(initialize());
    std::vector<uint64_t> arguments;
    int lacking = 0;
    for (const AnyFunction& function : allFunctions()) {
        void* address = nullptr;
        if (function.route != "context" || !startsWith(function.onHip, "hip") ||
            oroGetNativeProcAddress(function.onHip.c_str(), &address) == oroSuccess)
            continue;
        EXPECT_EQ(function.call(acceptableTo(function), arguments), oroErrorNotSupported) << function.name;
        EXPECT_TEXT(lastMessage(), "does not have " + function.onHip);
        ++lacking;
    }
    EXPECT_GT(lacking, 150);
}

} // namespace
} // namespace orochi::test
