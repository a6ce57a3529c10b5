// Reads files and pipes.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "../options.hpp"
#include "../system/system.hpp"

namespace cli {

/// Closes a file descriptor on destruction.
class Descriptor {
 public:
  explicit Descriptor(os::Handle handle = os::invalid_handle) : handle_(handle) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(os::invalid_handle); }

  os::Handle get() const { return handle_; }
  void reset(os::Handle handle);
  /// Throws a `CommandError` that names `path` if the file could not be opened.
  os::FileStatus get_status(const std::string& path) const;

 private:
  os::Handle handle_;
};

class Converter;

/// A text file as chunks of UTF-8. Every call may throw `CommandError`.
class InputFile {
 public:
  /// The most that one read gives.
  static constexpr std::size_t chunk_bytes = 32768;

  /// "-" is standard input. With an empty encoding, the bytes pass unchanged.
  InputFile(const std::string& name, const std::string& encoding);
  /// For a document. One that is taken for plain text only by default is rejected if it is unambiguously something
  /// else.
  InputFile(const std::string& name, const Options& options) : InputFile(name, options.encoding) {
    kind_ = options.get_input_kind(name);
    expects_prose_ = !options.input && kind_ == InputKind::text;
    rejects_conll2012_ = kind_ != InputKind::conll2012;
  }
  /// For a file that --encoding does not apply to.
  explicit InputFile(const std::string& name) : InputFile(name, "") { takes_encoding_ = false; }
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  /// Empty at the end. It is valid until the next call.
  std::string_view read_chunk();
  /// The kind that the options give or, for plain text by default, that the first chunk shows. Call it before
  /// `read_chunk`.
  InputKind detect_kind();
  bool is_regular() const { return regular_; }
  bool is_converted() const { return converter_ != nullptr; }
  /// Whether a pipe or a terminal has nothing more yet.
  bool would_block() const;
  /// Called before a read that may block, so that output is not delayed.
  void set_before_blocking(std::function<void()> call) { before_blocking_ = std::move(call); }

 private:
  std::size_t read_more(std::size_t buffered);
  std::string_view read_first();
  void reject_with_advice(std::string_view advice) const;
  std::string_view read_converted();

  std::string name_;
  Descriptor descriptor_;
  std::unique_ptr<char[]> bytes_;
  std::unique_ptr<Converter> converter_;
  std::function<void()> before_blocking_;
  std::string_view unconverted_;
  std::string_view peeked_;  // The first chunk, from `detect_kind` until `read_chunk` returns it.
  InputKind kind_ = InputKind::text;
  bool takes_encoding_ = true;
  bool expects_prose_ = false;
  bool rejects_conll2012_ = false;
  bool regular_ = false;
  bool started_ = false;
  bool ended_ = false;
};

/// Throws `UsageError` if the C library cannot convert from it.
void check_encoding(const std::string& encoding);

/// All the bytes of a model or a memory.
std::string read_binary(const std::string& name);

}  // namespace cli
