#include "files.h"

#include "system.h"
#include "text.h"

#include <cerrno>
#include <random>
#include <system_error>

namespace orochi::platform {

std::string folderOf(const std::string& path) { return fromPath(toPath(path).parent_path()); }

std::string fileNameOf(const std::string& path) { return fromPath(toPath(path).filename()); }

bool isAbsolute(const std::string& path) { return kWindows ? toPath(path).is_absolute() : startsWith(path, "/"); }

std::string absolutePath(const std::string& path) {
    std::error_code error;
    const std::filesystem::path absolute = std::filesystem::absolute(toPath(path), error);
    return error ? path : fromPath(absolute);
}

std::string realPath(const std::string& path) {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::canonical(toPath(path), error);
    return error ? path : fromPath(real);
}

std::string randomDigits() {
    std::random_device random;
    return concat(hexadecimal(random(), 8), hexadecimal(random(), 8));
}

std::string temporaryFolderProblem() {
    std::string folder = kWindows ? "." : "/tmp", origin;
    for (const char* name : {"TEMP", "TMP", "TMPDIR"})
        if (!variable(name).empty()) folder = variable(name), origin = concat(", which ", name, " names");
    std::string error;
    const std::string trial = concat(folder, "/orochi-", randomDigits());
    if (!writeFile(trial, "trial", &error)) return concat("no file can be written in ", folder, origin, ": ", error);
    std::error_code ignored;
    std::filesystem::remove(toPath(trial), ignored);
    return "";
}

bool exists(const std::string& path) {
    std::error_code error;
    return std::filesystem::exists(toPath(path), error);
}

bool isFile(const std::string& path) {
    std::error_code error;
    return std::filesystem::is_regular_file(toPath(path), error);
}

std::optional<std::string> readFile(const std::string& path, size_t limit, std::string* error,
                                    std::optional<uint64_t> knownSize) {
    const auto failed = [error](std::string reason) {
        if (error) *error = std::move(reason);
        return std::nullopt;
    };
    const auto tooLarge = [&] { return failed(concat("it is larger than the limit of ", limit, " bytes")); };
    std::error_code code;
    const std::uintmax_t size = knownSize ? *knownSize : std::filesystem::file_size(toPath(path), code);
    if (code) return failed(code.message());
    if (size > limit) return tooLarge();
    const File file = openFile(path, "rb");
    if (!file) return failed(std::generic_category().message(errno));

    // The size is only a hint: files in /proc report none, and any file can grow. A read that stops right at it has
    // met the end, which saves a call to the system for each header.
    std::string content(size + 1, '\0');
    size_t filled = 0;
    do {
        if (filled == content.size()) content.resize(filled * 2 + 4096);
        const std::optional<size_t> count = readSome(file, &content[filled], content.size() - filled);
        if (!count) return failed(std::generic_category().message(errno));
        if (*count == 0) break;
        if ((filled += *count) > limit) return tooLarge();
    } while (filled != size);
    content.resize(filled);
    return content;
}

bool writeFile(const std::string& path, std::string_view content, std::string* error) {
    const std::string unfinished = concat(path, kUnfinishedSuffix, randomDigits());
    File file = openFile(unfinished, "wb");
    std::error_code code;
    if (file && std::fwrite(content.data(), 1, content.size(), file.get()) == content.size() &&
        std::fclose(file.release()) == 0)
        std::filesystem::rename(toPath(unfinished), toPath(path), code);
    else
        code.assign(errno != 0 ? errno : EIO, std::generic_category());
    if (!code) return true;
    if (error) *error = code.message();
    file.reset();
    std::filesystem::remove(toPath(unfinished), code);
    return false;
}

} // namespace orochi::platform
