-- Projects written for AMD's Orochi include this. It puts a CUDA SDK's headers on the path if there is one, for programs
-- that call CUDA through cuew.h. The CUDA backend needs neither the macro nor the SDK.
defines { "OROCHI_ENABLE_CUEW" }
for _, sdk in ipairs { os.getenv("CUDA_PATH") or "", os.getenv("CUDA_HOME") or "", "/usr/local/cuda", "/opt/cuda" } do
    if sdk ~= "" and os.isfile(sdk .. "/include/cuda_runtime_api.h") then
        includedirs { sdk .. "/include" }
        break
    end
end

-- Each of Orochi's .cpp files holds many modules, and can have more sections than MSVC allows by default.
if (_ACTION or ""):find("^vs") or _OPTIONS["cc"] == "msc" then
    buildoptions { "/bigobj" }
end
