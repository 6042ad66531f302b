// Files and paths, as UTF-8 strings. Nothing here throws for a failure of the file system.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orochi::platform {

std::filesystem::path toPath(const std::string& path);
std::string fromPath(const std::filesystem::path& path);

std::string folderOf(const std::string& path);
std::string fileNameOf(const std::string& path);
bool isAbsolute(const std::string& path);
std::string absolutePath(const std::string& path);

/// The path with links resolved, or the path itself if that fails.
std::string realPath(const std::string& path);

struct FileStatus {
    bool isFile = false, isFolder = false;
    uint64_t device = 0, index = 0, size = 0;
    int64_t modified = 0, changed = 0; ///< nanoseconds since 1970; any change of the file sets the second
};

/// Follows links. Neither a file nor a folder if there is nothing to examine.
FileStatus statusOf(const std::string& path);

bool exists(const std::string& path);
bool isFile(const std::string& path);
bool canReadAndWrite(const std::string& path);

/// Whether nobody else can have written a file. On Windows the user's own folders see to that.
bool isOwnedByUser(const std::string& path);

/// Creates a folder and its missing parents, for this user alone.
bool makePrivateFolder(const std::string& path);

/// Where the user's caches go. Empty if there is no such place.
std::string userCacheFolder();

/// Sixteen random hexadecimal digits, for a name that no other process picks.
std::string randomDigits();

/// Why no file can be made in the temporary folder. Empty if one can.
std::string temporaryFolderProblem();

/// The names in a folder, in no order. Empty if it cannot be read.
std::vector<std::string> listFolder(const std::string& folder);

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

/// As fopen. Child processes do not inherit the file.
File openFile(const std::string& path, const char* mode);

/// As fread, but it may stop short of the end. Gives nothing on failure, and sets errno.
std::optional<size_t> readSome(const File& file, char* bytes, size_t size);

/// A whole file. On failure, or past `limit` bytes, gives nothing and says why in `error`.
std::optional<std::string> readFile(const std::string& path, size_t limit, std::string* error = nullptr,
                                    std::optional<uint64_t> knownSize = std::nullopt);

/// Replaces a file's content, or says why it could not. Readers see the old content or the new, never a part.
bool writeFile(const std::string& path, std::string_view content, std::string* error = nullptr);

/// What writeFile adds to a name, with random digits after it, until the file is complete.
constexpr std::string_view kUnfinishedSuffix = ".tmp-";

} // namespace orochi::platform
