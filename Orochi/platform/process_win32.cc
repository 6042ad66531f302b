#ifdef _WIN32

#include "process.h"
#include "win32.h"

namespace orochi::platform {

// The inverse of how the C runtime splits a command line.
static std::wstring quoteArgument(const std::string& argument) {
    std::wstring quoted = L"\"";
    size_t backslashes = 0;
    for (const wchar_t c : widen(argument)) {
        if (c == L'"') quoted.append(backslashes + 1, L'\\');
        backslashes = c == L'\\' ? backslashes + 1 : 0;
        quoted += c;
    }
    return quoted.append(backslashes, L'\\') + L'"';
}

static void drainPipe(HANDLE pipe, std::string& output) {
    char bytes[4096];
    DWORD size = 0;
    while (PeekNamedPipe(pipe, nullptr, 0, nullptr, &size, nullptr) && size != 0 &&
           ReadFile(pipe, bytes, sizeof bytes, &size, nullptr) && output.size() < kMaxProcessOutput)
        output.append(bytes, size);
}

ProcessResult runProcess(const std::vector<std::string>& arguments, int timeLimit, const char* /*setting*/) {
    using End = ProcessResult::End;
    std::wstring command;
    for (const std::string& argument : arguments) command += (command.empty() ? L"" : L" ") + quoteArgument(argument);

    SECURITY_ATTRIBUTES inherited = {sizeof inherited, nullptr, TRUE};
    HANDLE readEnd = nullptr;
    HANDLE writeEnd = nullptr;
    if (!CreatePipe(&readEnd, &writeEnd, &inherited, 1U << 16U))
        return {End::NotStarted, 0, describeWindowsError(GetLastError())};
    SetHandleInformation(readEnd, HANDLE_FLAG_INHERIT, 0);
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdOutput = startup.hStdError = writeEnd;
    PROCESS_INFORMATION process{};
    const BOOL started = CreateProcessW(nullptr, command.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW, nullptr,
                                        nullptr, &startup, &process);
    const DWORD error = GetLastError();
    CloseHandle(writeEnd);
    if (!started) {
        CloseHandle(readEnd);
        return {End::NotStarted, static_cast<int>(error), describeWindowsError(error)};
    }

    ProcessResult result{End::TimedOut, 0, ""};
    const ULONGLONG deadline = GetTickCount64() + static_cast<ULONGLONG>(timeLimit) * 1000;
    while (result.end == End::TimedOut && GetTickCount64() < deadline) {
        DWORD code = 0;
        if (WaitForSingleObject(process.hProcess, 10) == WAIT_OBJECT_0 && GetExitCodeProcess(process.hProcess, &code)) {
            result.end = code >= 0x80000000 ? End::Crashed : End::Exited;
            result.code = static_cast<int>(code);
        }
        drainPipe(readEnd, result.output);
    }
    if (result.end == End::TimedOut) TerminateProcess(process.hProcess, 1);
    for (const HANDLE handle : {readEnd, process.hProcess, process.hThread}) CloseHandle(handle);
    return result;
}

ForkResult runForked(FunctionRef<std::string()> function, int /*timeLimit*/) { return {false, false, function()}; }

} // namespace orochi::platform

#endif
