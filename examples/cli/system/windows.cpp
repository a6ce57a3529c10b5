// system.hpp for Windows.
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
// It needs windows.h first.
#include <shellapi.h>

#include <cerrno>
#include <cstdlib>

#include "system.hpp"

namespace cli::os {
namespace {

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
constexpr std::size_t max_path_length = 32768;
constexpr std::size_t max_transfer_size = 1 << 30;
constexpr DWORD retry_delay_ms = 10;
/// Access is denied while another process reads or deletes a file, and also for good.
constexpr int max_retry_count = 200;

HANDLE to_native(Handle handle) { return reinterpret_cast<HANDLE>(handle); }
DWORD limit_size(std::size_t size) { return static_cast<DWORD>(size < max_transfer_size ? size : max_transfer_size); }

int convert_error(DWORD error) {
  switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT: return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return EBUSY;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED: return EPIPE;
    case ERROR_DISK_FULL: return ENOSPC;
    case ERROR_INVALID_HANDLE: return EBADF;
    case ERROR_INVALID_NAME: return EINVAL;
    default: return EIO;
  }
}

/// Sets `errno` if the call did not succeed.
bool check_result(BOOL has_succeeded) {
  if (!has_succeeded) errno = convert_error(GetLastError());
  return has_succeeded != 0;
}

std::wstring to_utf16(const std::string& text) {
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  wide.resize(static_cast<std::size_t>(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
  return wide;
}

std::string to_utf8(std::wstring_view wide) {
  std::string text(3 * wide.size(), '\0');
  text.resize(
      static_cast<std::size_t>(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                                                   static_cast<int>(text.size()), nullptr, nullptr)));
  return text;
}

Handle open_file(const std::string& path, DWORD access, DWORD share_mode, DWORD disposition, DWORD flags) {
  HANDLE handle = CreateFileW(to_utf16(path).c_str(), access, share_mode, nullptr, disposition, flags, nullptr);
  check_result(handle != INVALID_HANDLE_VALUE);
  return reinterpret_cast<Handle>(handle);
}

Handle open_metadata(const std::string& path) {
  return open_file(path, 0, share_all, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

}  // namespace

std::vector<std::string> initialize_process(int /*argument_count*/, char** /*arguments*/) {
  // The code pages belong to the console, which outlives the process.
  static const UINT input_code_page = GetConsoleCP();
  static const UINT output_code_page = GetConsoleOutputCP();
  SetConsoleCP(CP_UTF8);
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] {
    SetConsoleCP(input_code_page);
    SetConsoleOutputCP(output_code_page);
  });
  for (const Stream stream : {Stream::output, Stream::error}) {
    HANDLE console = to_native(get_handle(stream));
    if (DWORD mode = 0; GetConsoleMode(console, &mode)) {
      SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
  }
  // `main` gets its arguments in a code page that lacks most characters.
  int count = 0;
  wchar_t** wide_arguments = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int index = 1; index < count; ++index) arguments.push_back(to_utf8(wide_arguments[index]));
  LocalFree(wide_arguments);
  return arguments;
}

std::string get_executable_path() {
  std::wstring path(max_path_length, L'\0');
  return resolve_links(to_utf8({path.data(), GetModuleFileNameW(nullptr, path.data(), limit_size(path.size()))}));
}

Handle get_handle(Stream stream) {
  constexpr DWORD names[] = {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
  return reinterpret_cast<Handle>(GetStdHandle(names[static_cast<std::size_t>(stream)]));
}

Handle duplicate_handle(Handle handle) {
  HANDLE process = GetCurrentProcess();
  HANDLE copy = nullptr;
  const BOOL result = DuplicateHandle(process, to_native(handle), process, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS);
  return check_result(result) ? reinterpret_cast<Handle>(copy) : invalid_handle;
}

Handle open_for_reading(const std::string& path) { return open_file(path, GENERIC_READ, share_all, OPEN_EXISTING, 0); }
void close_handle(Handle handle) { CloseHandle(to_native(handle)); }

bool is_terminal(Stream stream) {
  DWORD mode = 0;
  return GetConsoleMode(to_native(get_handle(stream)), &mode) != 0;
}

std::optional<FileStatus> get_status(Handle handle) {
  if (GetFileType(to_native(handle)) != FILE_TYPE_DISK) return FileStatus{};
  BY_HANDLE_FILE_INFORMATION file = {};
  if (!check_result(GetFileInformationByHandle(to_native(handle), &file))) return std::nullopt;
  const auto combine_halves = [](std::uint64_t high, std::uint64_t low) { return high << 32U | low; };
  return FileStatus{(file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) == 0,
                    combine_halves(file.nFileSizeHigh, file.nFileSizeLow), file.dwVolumeSerialNumber,
                    combine_halves(file.nFileIndexHigh, file.nFileIndexLow)};
}

std::optional<FileStatus> get_status(const std::string& path) {
  const Handle handle = open_metadata(path);
  if (handle == invalid_handle) return std::nullopt;
  const std::optional<FileStatus> status = get_status(handle);
  close_handle(handle);
  return status;
}

std::ptrdiff_t read_some(Handle handle, char* buffer, std::size_t capacity) {
  DWORD count = 0;
  // An empty write to a pipe gives an empty read, which is not its end while the pipe is still open.
  while (check_result(ReadFile(to_native(handle), buffer, limit_size(capacity), &count, nullptr))) {
    if (count > 0 || !PeekNamedPipe(to_native(handle), nullptr, 0, nullptr, nullptr, nullptr)) return count;
  }
  return errno == EPIPE ? 0 : -1;
}

bool is_input_ready(Handle handle) {
  DWORD count = 0;
  return PeekNamedPipe(to_native(handle), nullptr, 0, nullptr, &count, nullptr) ? count > 0
                                                                                : GetLastError() == ERROR_BROKEN_PIPE;
}

bool write_all(Handle handle, std::string_view bytes) {
  for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
    if (!check_result(WriteFile(to_native(handle), bytes.data(), limit_size(bytes.size()), &count, nullptr))) {
      return false;
    }
  }
  return true;
}

void* map_file(Handle handle, std::size_t size) {
  HANDLE mapping = CreateFileMappingW(to_native(handle), nullptr, PAGE_READONLY, 0, 0, nullptr);
  if (!check_result(mapping != nullptr)) return nullptr;
  void* address = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size);
  check_result(address != nullptr);
  CloseHandle(mapping);
  return address;
}

void unmap_file(void* address, std::size_t /*size*/) { UnmapViewOfFile(address); }

std::string resolve_links(std::string path) {
  const DWORD attributes = GetFileAttributesW(to_utf16(path).c_str());
  const Handle handle = (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 ? open_metadata(path) : invalid_handle;
  if (handle == invalid_handle) return path;
  std::wstring target(max_path_length, L'\0');
  const DWORD length = GetFinalPathNameByHandleW(to_native(handle), target.data(), limit_size(target.size()), 0);
  close_handle(handle);
  return length > 0 && length < target.size() ? to_utf8({target.data(), length}) : path;
}

bool is_writable(const std::string& path) {
  const DWORD attributes = GetFileAttributesW(to_utf16(path).c_str());
  if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY) != 0) {
    errno = EACCES;
    return false;
  }
  const Handle handle = open_file(path, GENERIC_WRITE, share_all, OPEN_EXISTING, 0);
  // A sharing violation only means that another writer has just renamed its file to `path`.
  if (handle == invalid_handle) return errno == EBUSY;
  close_handle(handle);
  return true;
}

// The share mode is the lock: it admits no second writer.
Handle open_locked(const std::string& path) {
  for (int retry_count = 0;; Sleep(retry_delay_ms)) {
    const Handle handle = open_file(path, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE,
                                    OPEN_ALWAYS, FILE_FLAG_OPEN_REPARSE_POINT);
    if (handle == invalid_handle) {
      if (errno == EBUSY || (errno == EACCES && ++retry_count < max_retry_count)) continue;
      return handle;
    }
    BY_HANDLE_FILE_INFORMATION file = {};
    GetFileInformationByHandle(to_native(handle), &file);
    if ((file.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) return handle;
    close_handle(handle);
    errno = EEXIST;
    return invalid_handle;
  }
}

void remove_file(const std::string& path) { DeleteFileW(to_utf16(path).c_str()); }

bool replace_file(Handle temporary, const std::string& temporary_path, std::string_view contents,
                  const std::string& target_path) {
  const std::wstring source = to_utf16(temporary_path);
  const std::wstring target = to_utf16(target_path);
  // The target may not exist, and some file systems have no access lists, so this may fail.
  std::vector<char> security(std::size_t{1} << 17U);
  DWORD size = limit_size(security.size());
  if (GetFileSecurityW(target.c_str(), DACL_SECURITY_INFORMATION, security.data(), size, &size)) {
    SetFileSecurityW(source.c_str(), DACL_SECURITY_INFORMATION, security.data());
  }
  HANDLE file = to_native(temporary);
  if (!write_all(temporary, contents) || !check_result(SetEndOfFile(file) && FlushFileBuffers(file))) return false;
  for (int retry_count = 0; retry_count < max_retry_count; ++retry_count, Sleep(retry_delay_ms)) {
    if (check_result(MoveFileExW(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))) {
      return true;
    }
    if (errno != EACCES && errno != EBUSY) break;
  }
  return false;
}

}  // namespace cli::os
