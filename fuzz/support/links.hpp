// Reads an engine's links into values that can be compared, and checks what must hold of every link.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <tuple>
#include <vector>

#include "../../tests/cobweb/heap_tree.hpp"
#include "whom/resolve/resolver.hpp"

namespace fuzz {

using cobweb_test::require;
using whom::Status;

/// Start, end, head's start, head's end and traits.
using Span = std::tuple<std::uint64_t, std::uint64_t, std::uint64_t, std::uint64_t, unsigned>;

struct Answer {
  Span pronoun;
  std::vector<Span> antecedents;
  float confidence = 0;
  whom::Form form = whom::Form::open;
  whom::Source source = whom::Source::ranked;
  bool possessive = false;
  bool truncated = false;

  auto tie_fields() const { return std::tie(pronoun, antecedents, confidence, form, source, possessive, truncated); }
  bool operator==(const Answer& other) const { return tie_fields() == other.tie_fields(); }
};
using Answers = std::vector<Answer>;

inline Span to_span(const whom::Extent& extent) {
  return {extent.start, extent.end(), extent.head_start(), extent.head_end(), extent.traits};
}

inline Answer to_answer(const whom::Link& link) {
  Answer answer{to_span(link.pronoun),       {}, link.confidence, link.form, link.source, link.possessive,
                link.antecedents.truncated()};
  for (const whom::Extent& phrase : link.antecedents) answer.antecedents.push_back(to_span(phrase));
  return answer;
}

inline void check_phrases(const whom::Antecedents& phrases, const whom::Extent& pronoun) {
  std::uint64_t previous_head = 0;
  for (const whom::Extent& phrase : phrases) {
    require(phrase.head_length > 0 && phrase.head_end() <= phrase.end(), "a head lies in its phrase");
    require(phrase.head_end() <= pronoun.start || phrase.start >= pronoun.end(),
            "an antecedent's head precedes its pronoun, or all of it follows");
    require(pronoun.start <= phrase.start + whom::max_reach, "an antecedent is within reach");
    require(phrase.head_start() >= previous_head, "conjuncts are in the order of the text");
    previous_head = phrase.head_end();
  }
}

inline void check_candidates(const whom::Engine& engine, const whom::Extent& pronoun) {
  whom::Candidate candidate;
  float previous = 1;
  for (std::size_t rank = 0; rank < 4 && engine.candidate(rank, candidate) == Status::ok; ++rank) {
    require(candidate.probability >= 0 && candidate.probability <= previous, "candidates come likeliest first");
    check_phrases(candidate.antecedents, pronoun);
    previous = candidate.probability;
  }
}

/// Appends the links that the input so far completes.
inline void drain_links(whom::Engine& engine, Answers& answers) {
  std::uint64_t settled = engine.settled();
  while (const whom::Link* link = engine.next()) {
    require(link->pronoun.start >= settled, "no pronoun lies before the settled offset");
    require(answers.empty() || std::get<1>(answers.back().pronoun) <= link->pronoun.start, "links are in order");
    require(link->pronoun.length > 0 && whom::is_pronoun(link->form), "a link is for a pronoun");
    require(link->confidence >= 0 && link->confidence <= 1, "a confidence is a probability");
    check_phrases(link->antecedents, link->pronoun);
    check_candidates(engine, link->pronoun);
    answers.push_back(to_answer(*link));
    settled = engine.settled();
  }
}

/// Whether the offset is inside the text, or at its end, and not inside a well-formed character.
inline bool is_boundary(std::string_view text, std::uint64_t offset) {
  if (offset >= text.size()) return offset == text.size();
  const auto get_byte = [text](std::size_t position) {
    return position < text.size() ? static_cast<unsigned char>(text[position]) : 0U;
  };
  const auto is_continuation = [get_byte](std::size_t position) { return (get_byte(position) & 0xC0U) == 0x80; };
  auto start = static_cast<std::size_t>(offset);
  while (start > 0 && offset - start < 3 && is_continuation(start)) --start;
  const unsigned lead = get_byte(start);
  const unsigned second = get_byte(start + 1);
  const std::size_t length = lead < 0xC2 || lead > 0xF4 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  bool well_formed = !(lead == 0xE0 && second < 0xA0) && !(lead == 0xED && second > 0x9F) &&
                     !(lead == 0xF0 && second < 0x90) && !(lead == 0xF4 && second > 0x8F);
  for (std::size_t index = 1; index < length; ++index) well_formed = well_formed && is_continuation(start + index);
  return start == offset || !well_formed || start + length <= offset;
}

inline void check_boundaries(const Answers& answers, std::string_view text) {
  const auto check_span = [text](const Span& span) {
    const auto& [start, end, head_start, head_end, traits] = span;
    for (const std::uint64_t offset : {start, end, head_start, head_end}) {
      require(is_boundary(text, offset), "spans lie in the text, on character boundaries");
    }
  };
  for (const Answer& answer : answers) {
    check_span(answer.pronoun);
    std::for_each(answer.antecedents.begin(), answer.antecedents.end(), check_span);
  }
}

inline Answers resolve_whole(whom::Engine& engine, std::string_view text) {
  Answers answers;
  require(engine.resolve(text).status() == Status::ok, "any text is taken");
  drain_links(engine, answers);
  check_boundaries(answers, text);
  return answers;
}

}  // namespace fuzz
