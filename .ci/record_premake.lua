-- Runs premake5.lua for an action and a system, and prints each setting as: project, function, value.
-- Neither Debian nor conda-forge has premake5. A function or a filter that this does not know is an error.
_ACTION, _OPTIONS = arg[1], {}
local system, current, isActive = arg[2], "", true

local function record(name, values)
    for _, value in ipairs(type(values) == "table" and values or { values }) do
        if isActive then print(current, name, value) end
    end
end

for name in ([[architecture buildoptions configurations cppdialect defines dependson files includedirs kind language
    libdirs links location optimize symbols targetdir]]):gmatch("%S+") do
    _G[name] = function(values) record(name, values) end
end

function workspace() current, isActive = "", true end
function project(name) current, isActive = name, true end
function newoption() end
include = dofile
function os.isfile(path) return io.open(path) ~= nil end

function filter(term)
    isActive = true
    if type(term) == "table" and #term == 0 then return end
    local key, pattern = term:match("^(%a+):([%w*]+)$")
    local value = assert(({ action = _ACTION, system = system, configurations = "Release" })[key], "unknown filter " .. term)
    isActive = value:find("^" .. pattern:gsub("%*", ".*") .. "$") ~= nil
end

dofile("premake5.lua")
