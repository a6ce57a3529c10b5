#pragma once

#include <string_view>

#include "board.h"
#include "whom.hpp"

// A literal with "sv" carries its length, so the image needs no strlen.
using std::string_view_literals::operator""sv;

inline void print_text(std::string_view text) { board_write(text.data(), text.size()); }

/// Prints "pronoun -> phrase" for each conjunct.
inline void print_text(const whom::Link& link, std::string_view text) {
  for (const whom::Extent& phrase : link.antecedents) {
    print_text(link.pronoun.text(text));
    print_text(" -> "sv);
    print_text(phrase.text(text));
    print_text("\n"sv);
  }
}
