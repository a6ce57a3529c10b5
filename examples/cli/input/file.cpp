#include "file.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <utility>

#include "../errors.hpp"
#include "../output/console.hpp"
#include "../system/iconv.hpp"
#include "not_prose.hpp"
#include "whom/text/turns.hpp"

namespace cli {
namespace {

constexpr std::size_t sample_bytes = 64;

std::size_t read_some(os::Handle handle, char* buffer, std::size_t capacity, const std::string& name) {
  const std::ptrdiff_t count = os::read_some(handle, buffer, capacity);
  if (count < 0) throw_system_error(name);
  return static_cast<std::size_t>(count);
}

/// The name of the wide encoding that a file seems to start in, or null. Read as bytes, it would have no pronoun.
const char* detect_wide_encoding(std::string_view start) {
  using namespace std::string_view_literals;
  if (start.substr(0, 4) == "\xFF\xFE\0\0"sv || start.substr(0, 4) == "\0\0\xFE\xFF"sv) return "UTF-32";
  if (start.substr(0, 2) == "\xFF\xFE" || start.substr(0, 2) == "\xFE\xFF") return "UTF-16";
  const std::size_t quads = std::min(start.size(), sample_bytes) / 4;
  unsigned mostly_zero = 0;
  for (unsigned lane = 0; lane < 4; ++lane) {
    std::size_t zeros = 0;
    for (std::size_t quad = 0; quad < quads; ++quad) zeros += start[4 * quad + lane] == '\0' ? 1 : 0;
    mostly_zero |= 2 * zeros > quads ? 1U << lane : 0;
  }
  switch (mostly_zero) {
    case 0b1010: return "UTF-16LE";
    case 0b0101: return "UTF-16BE";
    case 0b1110: return "UTF-32LE";
    case 0b0111: return "UTF-32BE";
    default: return nullptr;
  }
}

}  // namespace

void Descriptor::reset(os::Handle handle) {
  if (handle_ != os::invalid_handle) os::close_handle(handle_);
  handle_ = handle;
}

os::FileStatus Descriptor::get_status(const std::string& path) const {
  const std::optional<os::FileStatus> status = handle_ != os::invalid_handle ? os::get_status(handle_) : std::nullopt;
  if (!status) throw_system_error(path);
  return *status;
}

class Converter {
 public:
  explicit Converter(const std::string& encoding) : encoding_(encoding), state_(iconv_open("UTF-8", encoding.c_str())) {
    if (reinterpret_cast<std::intptr_t>(state_) == -1) {
      throw UsageError("unknown encoding " + quote_value(encoding) + "; 'iconv -l' lists the known ones");
    }
  }
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter() { iconv_close(state_); }

  /// Converts what it can, and leaves the rest in `source`.
  std::string_view convert_chunk(std::string_view& source, const std::string& name) {
    char* from = const_cast<char*>(source.data());
    char* to = converted_;
    std::size_t left = source.size();
    std::size_t capacity = sizeof converted_;
    const bool stopped = iconv(state_, &from, &left, &to, &capacity) == static_cast<std::size_t>(-1);
    offset_ += source.size() - left;
    source = {from, left};
    if (stopped && errno == EILSEQ && to == converted_) throw_conversion_error(name);
    return {converted_, sizeof converted_ - capacity};
  }

  /// Some encodings buffer the last letter, in case an accent follows. Empty once that is flushed.
  std::string_view flush_state() {
    char* to = converted_;
    std::size_t capacity = sizeof converted_;
    iconv(state_, nullptr, nullptr, &to, &capacity);
    return {converted_, sizeof converted_ - capacity};
  }

  [[noreturn]] void throw_conversion_error(const std::string& name) const {
    throw CommandError(name + ": the bytes at offset " + std::to_string(offset_) + " are not " + encoding_);
  }

 private:
  std::string encoding_;
  iconv_t state_;
  std::uint64_t offset_ = 0;
  char converted_[InputFile::chunk_bytes];
};

InputFile::InputFile(const std::string& name, const std::string& encoding)
    : name_(name), bytes_(new char[chunk_bytes]) {
  if (!encoding.empty()) converter_ = std::make_unique<Converter>(encoding);
  descriptor_.reset(name == "-" ? os::duplicate_handle(os::get_handle(os::Stream::input)) : os::open_for_reading(name));
  const os::FileStatus status = descriptor_.get_status(name);
  regular_ = status.is_regular;
  // Otherwise `whom rewrite a.txt >> a.txt` would fill the disk.
  if (regular_ && status.is_same_file(os::get_status(os::get_handle(os::Stream::output)))) {
    throw CommandError(name + ": it is also the output");
  }
}

InputFile::~InputFile() = default;

InputKind InputFile::detect_kind() {
  if (!expects_prose_ || started_) return kind_;
  peeked_ = read_chunk();
  if (whom::detect_markup(peeked_) == whom::Markup::transcript) kind_ = InputKind::transcript;
  return kind_;
}

std::string_view InputFile::read_chunk() {
  if (!peeked_.empty()) return std::exchange(peeked_, {});
  if (std::exchange(started_, true))
    return converter_ ? read_converted() : std::string_view(bytes_.get(), read_more(0));
  const std::string_view first = converter_ ? read_converted() : read_first();
  if (rejects_conll2012_ && looks_like_conll2012(first))
    reject_with_advice("this looks like CoNLL-2012; pass --input conll2012");
  if (expects_prose_) reject_with_advice(get_format_advice(first));
  return first;
}

bool InputFile::would_block() const { return !regular_ && peeked_.empty() && !os::is_input_ready(descriptor_.get()); }

/// Does nothing if there is no advice.
void InputFile::reject_with_advice(std::string_view advice) const {
  if (!advice.empty()) throw CommandError(name_ + ": " + std::string(advice));
}

/// Reads after the `buffered` bytes at the front, and returns the new total.
std::size_t InputFile::read_more(std::size_t buffered) {
  if (ended_) return buffered;
  if (!regular_ && before_blocking_) before_blocking_();
  const std::size_t count = read_some(descriptor_.get(), bytes_.get() + buffered, chunk_bytes - buffered, name_);
  ended_ = count == 0;
  Progress::add_bytes(count);
  return buffered + count;
}

std::string_view InputFile::read_first() {
  std::size_t buffered = 0;
  // A typed line is not delayed for a full sample.
  while (buffered < sample_bytes && !ended_ && (buffered == 0 || bytes_[buffered - 1] != '\n'))
    buffered = read_more(buffered);
  const std::string_view chunk(bytes_.get(), buffered);
  reject_with_advice(get_binary_advice(chunk));
  if (const char* encoding = detect_wide_encoding(chunk)) {
    const std::string advice = takes_encoding_ ? std::string("pass --encoding ") + encoding : "save it as UTF-8";
    throw CommandError(name_ + ": this looks like " + encoding + "; " + advice);
  }
  return chunk;
}

std::string_view InputFile::read_converted() {
  for (;;) {
    const std::string_view chunk = unconverted_.empty() ? "" : converter_->convert_chunk(unconverted_, name_);
    if (!chunk.empty()) return chunk;
    if (ended_ && !unconverted_.empty()) converter_->throw_conversion_error(name_);
    if (ended_) return converter_->flush_state();
    if (!unconverted_.empty()) std::memmove(bytes_.get(), unconverted_.data(), unconverted_.size());
    unconverted_ = {bytes_.get(), read_more(unconverted_.size())};
  }
}

void check_encoding(const std::string& encoding) {
  if (!encoding.empty()) const Converter trial(encoding);
}

std::string read_binary(const std::string& name) {
  const Descriptor file(os::open_for_reading(name));
  const os::FileStatus status = file.get_status(name);
  constexpr std::size_t max_bytes = std::size_t{1} << 30U;
  std::string bytes(std::clamp(static_cast<std::size_t>(status.size) + 1, sample_bytes, max_bytes), '\0');
  std::size_t size = 0;
  while (const std::size_t count = read_some(file.get(), bytes.data() + size, bytes.size() - size, name)) {
    size += count;
    if (size >= max_bytes) throw CommandError(name + ": a model or a memory must be smaller than 1 GiB");
    if (size == bytes.size()) bytes.resize(2 * size);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace cli
