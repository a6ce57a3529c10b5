// Everything that the command asks of the operating system. posix.cpp and windows.cpp each implement it.
// Paths are UTF-8 and all I/O is binary. A function that fails sets `errno`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cli::os {

/// A file descriptor, or a Windows HANDLE.
using Handle = std::intptr_t;
inline constexpr Handle invalid_handle = -1;

enum class Stream : std::uint8_t { input, output, error };

struct FileStatus {
  bool is_regular = false;
  std::uint64_t size = 0;
  std::uint64_t device_id = 0;
  std::uint64_t file_id = 0;

  bool is_same_file(const std::optional<FileStatus>& other) const {
    return other && device_id == other->device_id && file_id == other->file_id;
  }
};

/// The offset at which the last component of `path` starts.
inline std::size_t find_base_name(std::string_view path) {
#ifdef _WIN32
  return path.find_last_of("/\\:") + 1;
#else
  return path.rfind('/') + 1;
#endif
}

/// With its final separator, or empty.
inline std::string get_directory(const std::string& path) { return path.substr(0, find_base_name(path)); }

/// Prepares the standard streams, and returns the arguments after the program's name. It may throw `CommandError`.
std::vector<std::string> initialize_process(int argument_count, char** arguments);
/// Empty if it is unknown.
std::string get_executable_path();

Handle get_handle(Stream stream);
Handle duplicate_handle(Handle handle);
Handle open_for_reading(const std::string& path);
void close_handle(Handle handle);
bool is_terminal(Stream stream);

std::optional<FileStatus> get_status(Handle handle);
/// Follows symbolic links.
std::optional<FileStatus> get_status(const std::string& path);

/// Blocks until there is input. Returns the byte count, which is 0 at the end, or -1.
std::ptrdiff_t read_some(Handle handle, char* buffer, std::size_t capacity);
/// Whether `read_some` on a pipe or a terminal would return at once.
bool is_input_ready(Handle handle);
/// False if not everything was written. A closed pipe gives `EPIPE`.
bool write_all(Handle handle, std::string_view bytes);

/// A read-only mapping that outlives the handle, or null.
void* map_file(Handle handle, std::size_t size);
void unmap_file(void* address, std::size_t size);

/// Where the symbolic links at `path` lead.
std::string resolve_links(std::string path);
bool is_writable(const std::string& path);
/// Opens or creates a file for writing, and blocks until no other process holds it. It follows no symbolic link.
Handle open_locked(const std::string& path);
void remove_file(const std::string& path);
/// Makes `contents` the durable contents of the `temporary` file, then renames that over `target_path`, whose
/// permissions it takes.
bool replace_file(Handle temporary, const std::string& temporary_path, std::string_view contents,
                  const std::string& target_path);

}  // namespace cli::os
