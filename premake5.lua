-- premake5 gmake2, or premake5 vs2022. CMake builds more: oroc++, the host device, the fake drivers and the other tools.
newoption { trigger = "gtest", value = "FOLDER", description = "GoogleTest's prefix, if it is not the system's" }

workspace "Orochi"
    configurations { "Release", "Debug" }
    architecture "x86_64"
    language "C++"
    cppdialect "C++17"
    location "build/premake"
    targetdir "build/premake/%{cfg.buildcfg}/bin"
    includedirs { "." }
    include "Orochi/enable_cuew.lua"

    filter "configurations:Release"
        optimize "Speed"
    filter "configurations:Debug"
        symbols "On"
    filter "action:vs*"
        buildoptions { "/utf-8", "/permissive-" }
        defines { "_CRT_SECURE_NO_WARNINGS" }
    filter {}

project "Orochi"
    kind "StaticLib"
    files { "Orochi/*.cpp", "ParallelPrimitives/*.cpp", "contrib/**.cpp" }
    defines { "ORO_DEVICE_LIBRARIES" }

local function program(name, sources)
    project(name)
        kind "ConsoleApp"
        files(sources)
        links { "Orochi" }
        filter "system:linux"
            links { "dl", "pthread" }
        filter {}
end

program("DeviceEnum", { "Test/DeviceEnum/*.cpp" })
program("test64", { "Test/test64/*.cpp" })
program("orocc", { "tools/orocc/*.cpp" })

-- The suites that run on the machine's own GPUs, and so need no fakes.
program("UnitTest", { "UnitTest/support/*.cc", "UnitTest/conformance/*.cc", "UnitTest/primitives/*.cc" })
    links { "gtest" }
    defines { 'ORO_TEST_SOURCE_ROOT="../../../.."' }
    dependson { "orocc" }
    if _OPTIONS["gtest"] then
        includedirs { _OPTIONS["gtest"] .. "/include" }
        libdirs { _OPTIONS["gtest"] .. "/lib" }
    end
