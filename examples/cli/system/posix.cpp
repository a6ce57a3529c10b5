// system.hpp for POSIX.
#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "../errors.hpp"
#include "system.hpp"

namespace cli::os {
namespace {

int to_descriptor(Handle handle) { return static_cast<int>(handle); }

std::optional<FileStatus> convert_status(int result, const struct stat& status) {
  if (result != 0) return std::nullopt;
  return FileStatus{S_ISREG(status.st_mode), static_cast<std::uint64_t>(status.st_size),
                    static_cast<std::uint64_t>(status.st_dev), status.st_ino};
}

int poll_handle(Handle handle, short events, int timeout_ms) {
  pollfd request = {to_descriptor(handle), events, 0};
  return poll(&request, 1, timeout_ms);
}

/// After a failed read or write: waits for `events` if the descriptor is non-blocking, and returns whether to retry.
bool wait_to_retry(Handle handle, short events) {
  return errno == EINTR || (errno == EAGAIN && (poll_handle(handle, events, -1) >= 0 || errno == EINTR));
}

}  // namespace

std::vector<std::string> initialize_process(int argument_count, char** arguments) {
  // A closed pipe and a size limit then fail the write, and the command can end in good order.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // A file that we open must not take the descriptor of a closed standard stream, or output would land in it.
  // The placeholder has the opposite access mode, so that using the stream still fails.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) >= 0) continue;
    if (open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) != stream) throw_system_error("/dev/null");
  }
  return {arguments + 1, arguments + argument_count};
}

std::string get_executable_path() {
  char link[PATH_MAX] = "/proc/self/exe";
#ifdef __APPLE__
  std::uint32_t size = sizeof link;
  _NSGetExecutablePath(link, &size);
#endif
  char path[PATH_MAX];
  return realpath(link, path) != nullptr ? path : "";
}

Handle get_handle(Stream stream) { return static_cast<Handle>(stream); }
Handle duplicate_handle(Handle handle) { return dup(to_descriptor(handle)); }
Handle open_for_reading(const std::string& path) { return open(path.c_str(), O_RDONLY | O_CLOEXEC); }
void close_handle(Handle handle) { close(to_descriptor(handle)); }
bool is_terminal(Stream stream) { return isatty(to_descriptor(get_handle(stream))) != 0; }

std::optional<FileStatus> get_status(Handle handle) {
  struct stat status = {};
  return convert_status(fstat(to_descriptor(handle), &status), status);
}

std::optional<FileStatus> get_status(const std::string& path) {
  struct stat status = {};
  return convert_status(stat(path.c_str(), &status), status);
}

std::ptrdiff_t read_some(Handle handle, char* buffer, std::size_t capacity) {
  for (;;) {
    const ssize_t count = read(to_descriptor(handle), buffer, capacity);
    if (count >= 0 || !wait_to_retry(handle, POLLIN)) return count;
  }
}

bool is_input_ready(Handle handle) { return poll_handle(handle, POLLIN, 0) > 0; }

bool write_all(Handle handle, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(to_descriptor(handle), bytes.data(), bytes.size());
    if (count < 0 && !wait_to_retry(handle, POLLOUT)) return false;
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

void* map_file(Handle handle, std::size_t size) {
  void* address = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, to_descriptor(handle), 0);
  return address == MAP_FAILED ? nullptr : address;
}

void unmap_file(void* address, std::size_t size) { munmap(address, size); }

// Unlike `realpath`, it also follows a link to a file that does not exist yet.
std::string resolve_links(std::string path) {
  constexpr int max_link_count = 40;
  char target[PATH_MAX];
  for (int link_count = 0; link_count < max_link_count; ++link_count) {
    const ssize_t length = readlink(path.c_str(), target, sizeof target);
    if (length <= 0) break;
    path = (target[0] == '/' ? "" : get_directory(path)).append(target, static_cast<std::size_t>(length));
  }
  return path;
}

bool is_writable(const std::string& path) { return access(path.c_str(), W_OK) == 0; }

Handle open_locked(const std::string& path) {
  constexpr mode_t default_mode = 0666;
  const int descriptor = open(path.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, default_mode);
  if (descriptor < 0 || flock(descriptor, LOCK_EX) == 0) return descriptor;
  const int cause = errno;
  close(descriptor);
  errno = cause;
  return invalid_handle;
}

void remove_file(const std::string& path) { unlink(path.c_str()); }

bool replace_file(Handle temporary, const std::string& temporary_path, std::string_view contents,
                  const std::string& target_path) {
  const int descriptor = to_descriptor(temporary);
  struct stat old = {};
  if (stat(target_path.c_str(), &old) == 0) {
    // Only root may keep another's ownership, and some file systems have no modes, so these may fail.
    [[maybe_unused]] const bool is_owned =
        fchown(descriptor, old.st_uid, old.st_gid) == 0 || fchown(descriptor, static_cast<uid_t>(-1), old.st_gid) == 0;
    fchmod(descriptor, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
  }
  if (ftruncate(descriptor, 0) != 0 || !write_all(temporary, contents) || fsync(descriptor) != 0 ||
      std::rename(temporary_path.c_str(), target_path.c_str()) != 0) {
    return false;
  }
  if (const Handle directory = open_for_reading(get_directory(target_path) + "."); directory != invalid_handle) {
    fsync(to_descriptor(directory));
    close_handle(directory);
  }
  return true;
}

}  // namespace cli::os
