// A case: attribute-value pairs, and the antecedent's position among the phrases before the pronoun.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/cobweb/row.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::cases {

/// Positions count phrases leftwards from the pronoun, from 1.
inline constexpr std::size_t max_position = 8;

/// A set of Cardie's constituents, one bit each: cd-form, s, np2 to np8, then pp2 to pp8. Saved cases hold these.
using Constituents = std::uint16_t;
inline constexpr std::size_t constituent_count = 16;
inline constexpr Constituents cd_form = 1;
inline constexpr Constituents subject = 2;

/// The first position is always cd-form, which represents np1 and pp1 alike.
constexpr unsigned get_constituent_index(std::size_t position, bool prepositional) {
  return position == 1 ? 0 : static_cast<unsigned>(position + (prepositional ? max_position - 1 : 0));
}
constexpr Constituents make_constituent(std::size_t number) { return static_cast<Constituents>(1U << number); }
constexpr Constituents make_np(std::size_t position) {
  return make_constituent(get_constituent_index(position, false));
}
constexpr Constituents make_pp(std::size_t position) { return make_constituent(get_constituent_index(position, true)); }

/// The antecedent as a list of equally good options, each a conjunction of constituents. An appositive gives three:
/// either side, and both. "None" is one empty option.
struct Options {
  Constituents phrases = 0;
  Constituents appositive = 0;

  constexpr std::size_t size() const { return appositive == 0 ? 1 : 3; }
  constexpr Constituents operator[](std::size_t index) const {
    return index == 0 ? phrases : index == 1 ? appositive : static_cast<Constituents>(phrases | appositive);
  }

  /// As a tree's leaf keeps them.
  constexpr std::uint32_t tag() const { return phrases | std::uint32_t{appositive} << 16U; }
  static constexpr Options from_tag(std::uint32_t tag) {
    return {static_cast<Constituents>(tag), static_cast<Constituents>(tag >> 16U)};
  }
};

/// Writes options as the paper does, "((np2 cd-form))", by calls to `sink(std::string_view)`.
template <class Sink>
void spell(const Options& options, Sink sink) {
  sink("(");
  for (std::size_t index = 0; index < options.size(); ++index) {
    std::string_view lead = index == 0 ? "(" : " (";
    const auto write_name = [&](Constituents constituent, std::string_view spelling) {
      if ((options[index] & constituent) == 0) return;
      sink(lead);
      sink(spelling);
      lead = " ";
    };
    write_name(subject, "s");
    for (std::size_t position = max_position; position > 1; --position) {
      char spelling[] = {'n', 'p', static_cast<char>('0' + position)};
      write_name(make_np(position), {spelling, sizeof spelling});
      spelling[0] = 'p';
      write_name(make_pp(position), {spelling, sizeof spelling});
    }
    write_name(cd_form, "cd-form");
    sink(options[index] == 0 ? "(none)" : ")");
  }
  sink(")");
}

/// A `Legend` says what the values mean.
struct Case {
  static constexpr std::size_t max_attributes = 32;

  constexpr Case() { clear(); }
  constexpr void clear() {
    for (cobweb::Value& value : values) value = cobweb::missing;
    antecedent = {};
  }
  constexpr cobweb::Row row(std::size_t attributes) const { return {values, attributes}; }

  cobweb::Value values[max_attributes] = {};
  Options antecedent;
};

}  // namespace detail::cases
WHOM_END_NAMESPACE
