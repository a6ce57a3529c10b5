// Detects from its first bytes that a file is not prose, and advises the user.
#pragma once

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <string>
#include <string_view>

#include "../../conllu/conll2012.hpp"
#include "lines.hpp"

namespace cli {

inline bool starts_with(std::string_view text, std::string_view prefix) {
  return text.substr(0, prefix.size()) == prefix;
}

/// Advice for a file that is no kind of text, or else empty.
inline std::string_view get_binary_advice(std::string_view start) {
  using namespace std::string_view_literals;
  struct Signature {
    std::string_view bytes;
    std::string_view advice;
  };
  static constexpr Signature signatures[] = {
      {"\x1F\x8B\x08", "this is compressed with gzip; pipe it through zcat"},
      {"\xFD\x37zXZ\0"sv, "this is compressed with xz; pipe it through xzcat"},
      {"\x28\xB5\x2F\xFD", "this is compressed with zstd; pipe it through zstdcat"},
      {"BZh91AY&SY", "this is compressed with bzip2; pipe it through bzcat"},
      {"PK\x03\x04", "this is a ZIP archive, such as a Word or EPUB file; unpack it, or save it as text"},
      {"\xD0\xCF\x11\xE0", "this is an Office file; save it as text"},
      {"{\\rtf", "this is RTF; save it as text"},
      {"%PDF-", "this is a PDF; take its text out with pdftotext"},
      {"\x89PNG", "this is a picture, not text"},
      {"\xFF\xD8\xFF", "this is a picture, not text"},
      {"\177ELF", "this is a program, not text"},
  };
  for (const Signature& signature : signatures) {
    if (starts_with(start, signature.bytes)) return signature.advice;
  }
  return {};
}

inline std::string_view trim_leading_space(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

/// An object's first key, or a list's first string, with the mark that must follow it.
inline bool looks_like_json(std::string_view start) {
  const std::size_t opening = std::min(start.find_first_not_of("[{ \t\r\n"), start.size());
  if (opening == 0 || !starts_with(start.substr(opening), "\"")) return false;
  std::size_t end = opening + 1;
  while (end < start.size() && start[end] != '"') end += start[end] == '\\' ? 2 : 1;
  const std::string_view rest = trim_leading_space(start.substr(std::min(end + 1, start.size())));
  const bool in_object = start.substr(0, opening).find('{') != std::string_view::npos;
  if (in_object) return starts_with(rest, ":");
  return starts_with(rest, ",") ? starts_with(trim_leading_space(rest.substr(1)), "\"")
                                : starts_with(rest, "]") && trim_leading_space(rest.substr(1)).empty();
}

/// A comment that the format defines, or the first word's ten columns after any comments.
inline bool looks_like_conllu(std::string_view start) {
  constexpr std::ptrdiff_t tabs_in_a_row = 9;
  for (;;) {
    const std::string_view line = start.substr(0, start.find_first_of("\r\n"));
    for (const char* comment : {"# newdoc id =", "# sent_id =", "# global.columns =", "# global.Entity ="}) {
      if (starts_with(line, comment)) return true;
    }
    if (!starts_with(line, "#")) {
      return (starts_with(line, "1\t") || starts_with(line, "1-")) &&
             std::count(line.begin(), line.end(), '\t') == tabs_in_a_row;
    }
    start = trim_leading_space(start.substr(line.size()));
  }
}

/// `#begin document` after any comments or, without that header, two rows of one document with consecutive word
/// numbers.
inline bool looks_like_conll2012(std::string_view start) {
  constexpr std::size_t min_column_count = 5;
  const auto consume_line = [&start] {
    start = trim_leading_space(start);
    const std::string_view line = start.substr(0, start.find_first_of("\r\n"));
    start.remove_prefix(line.size());
    return line;
  };
  if (starts_with(start, byte_order_mark)) start.remove_prefix(byte_order_mark.size());
  std::string_view line = consume_line();
  for (; starts_with(line, "#"); line = consume_line()) {
    if (starts_with(line, conllu::document_begin_marker)) return true;
  }
  const auto first = conllu::split_conll2012_columns(line);
  const auto second = conllu::split_conll2012_columns(consume_line());
  std::size_t part = 0;
  return first.size() >= min_column_count && second.size() == first.size() && first[0] == second[0] &&
         first[1] == second[1] && conllu::parse_number(first[1], part) && first[2] == "0" && second[2] == "1";
}

inline bool looks_like_html_page(std::string_view start) {
  std::string opening(start.substr(0, sizeof "<!doctype html"));
  for (char& byte : opening) byte = static_cast<char>(std::tolower(static_cast<unsigned char>(byte)));
  return starts_with(opening, "<!doctype html") || starts_with(opening, "<html>") || starts_with(opening, "<html ");
}

/// Advice for a text that is in another format than plain prose, or else empty.
inline std::string_view get_format_advice(std::string_view start) {
  if (starts_with(start, byte_order_mark)) start.remove_prefix(byte_order_mark.size());
  start = trim_leading_space(start);
  if (looks_like_json(start)) {
    return "this looks like JSON; take the prose out with a tool such as jq -r, or pass --input text";
  }
  if (looks_like_conllu(start)) return "this looks like CoNLL-U; pass --input conllu, or --input text";
  if (looks_like_html_page(start)) return "this looks like HTML; pass --input html, or --input text";
  return {};
}

}  // namespace cli
