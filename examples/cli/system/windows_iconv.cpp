// iconv.hpp over Windows' code pages.
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <cerrno>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "iconv.hpp"

namespace cli {

struct Decoder {
  UINT code_page = 0;
  std::size_t unit_size = 1;  ///< 2 for UTF-16 and 4 for UTF-32, which have no code page.
  bool is_big_endian = false;
  bool accepts_byte_order_mark = false;
};

namespace {

constexpr std::size_t max_character_size = 4;

struct NamedEncoding {
  std::string_view name;
  Decoder decoder;
};
constexpr NamedEncoding named_encodings[] = {
    {"UTF16", {0, 2, false, true}},
    {"UTF16LE", {0, 2}},
    {"UTF16BE", {0, 2, true}},
    {"UTF8", {CP_UTF8}},
    {"UTF32", {0, 4, false, true}},
    {"UTF32LE", {0, 4}},
    {"UTF32BE", {0, 4, true}},
    {"LATIN1", {28591}},
    {"MACINTOSH", {10000}},
    {"KOI8R", {20866}},
    {"SHIFTJIS", {932}},
    {"GBK", {936}},
    {"BIG5", {950}},
    {"EUCKR", {949}},
};
/// The number after one of these names is added to its code page.
constexpr NamedEncoding numbered_encodings[] = {{"CP", {0}}, {"WINDOWS", {0}}, {"ISO8859", {28590}}};

/// Writes one character as UTF-16, and returns its unit count. 0 means that `bytes` are not a character.
int decode_character(const Decoder& decoder, std::string_view bytes, wchar_t (&units)[max_character_size]) {
  const int size = static_cast<int>(bytes.size());
  if (decoder.unit_size == 1) {
    return MultiByteToWideChar(decoder.code_page, MB_ERR_INVALID_CHARS, bytes.data(), size, units, size);
  }
  int count = 0;
  for (; !bytes.empty(); bytes.remove_prefix(decoder.unit_size)) {
    std::uint32_t value = 0;
    for (std::size_t index = 0; index < decoder.unit_size; ++index) {
      const char byte = bytes[decoder.is_big_endian ? index : decoder.unit_size - 1 - index];
      value = value << 8U | static_cast<unsigned char>(byte);
    }
    if (value > 0x10FFFF) return 0;
    if (value > 0xFFFF) units[count++] = static_cast<wchar_t>(0xD7C0 + (value >> 10U));
    units[count++] = static_cast<wchar_t>(value > 0xFFFF ? 0xDC00 + (value & 0x3FFU) : value);
  }
  return count;
}

void skip_byte_order_mark(Decoder& decoder, char** source, std::size_t* source_size) {
  if (!decoder.accepts_byte_order_mark || *source_size < decoder.unit_size) return;
  decoder.accepts_byte_order_mark = false;
  for (const bool is_big_endian : {false, true}) {
    wchar_t units[max_character_size] = {};
    decode_character({0, decoder.unit_size, is_big_endian}, {*source, decoder.unit_size}, units);
    if (units[0] != 0xFEFF) continue;
    decoder.is_big_endian = is_big_endian;
    *source += decoder.unit_size;
    *source_size -= decoder.unit_size;
    return;
  }
}

std::size_t report_error(int cause) {
  errno = cause;
  return static_cast<std::size_t>(-1);
}

}  // namespace

iconv_t iconv_open(const char* /*target_encoding*/, const char* source_encoding) {
  std::string name;
  for (const char letter : std::string_view(source_encoding)) {
    if (letter != '-' && letter != '_')
      name += letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 32) : letter;
  }
  for (const NamedEncoding& encoding : named_encodings) {
    if (name == encoding.name) return new Decoder(encoding.decoder);
  }
  for (const NamedEncoding& family : numbered_encodings) {
    if (name.compare(0, family.name.size(), family.name) != 0) continue;
    std::uint16_t number = 0;
    const char* end = name.data() + name.size();
    const bool is_number = std::from_chars(name.data() + family.name.size(), end, number).ptr == end && number != 0;
    const UINT code_page = family.decoder.code_page + number;
    if (is_number && IsValidCodePage(code_page)) return new Decoder{code_page};
  }
  return reinterpret_cast<iconv_t>(std::intptr_t{-1});
}

std::size_t iconv(iconv_t decoder, char** source, std::size_t* source_size, char** target, std::size_t* capacity) {
  if (source == nullptr) return 0;
  skip_byte_order_mark(*decoder, source, source_size);
  while (*source_size > 0) {
    char utf8[3 * max_character_size];
    std::size_t utf8_size = 0;
    std::size_t size = 0;
    // A character is the shortest prefix that converts.
    while (utf8_size == 0) {
      size += decoder->unit_size;
      if (size > max_character_size) return report_error(EILSEQ);
      if (size > *source_size) return report_error(EINVAL);
      wchar_t units[max_character_size] = {};
      const int unit_count = decode_character(*decoder, {*source, size}, units);
      utf8_size = static_cast<std::size_t>(
          WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units, unit_count, utf8, sizeof utf8, nullptr, nullptr));
    }
    if (utf8_size > *capacity) return report_error(E2BIG);
    std::memcpy(*target, utf8, utf8_size);
    *target += utf8_size;
    *capacity -= utf8_size;
    *source += size;
    *source_size -= size;
  }
  return 0;
}

int iconv_close(iconv_t decoder) {
  delete decoder;
  return 0;
}

}  // namespace cli
