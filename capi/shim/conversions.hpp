// Between C's structs and the library's types.
#pragma once

#include "shim/library.hpp"

namespace {

/// A link in the form that C reads.
struct LinkCopy {
  const whom::Link* original;
  whom_link link;
  whom_span antecedents[WHOM_MAX_CONJUNCTS];
};

std::string_view to_view(whom_text text) { return {text.data, text.size}; }
whom_text to_c_text(std::string_view view) { return {view.data(), view.size()}; }
const unsigned char* to_bytes(const void* bytes) { return static_cast<const unsigned char*>(bytes); }

struct Sink {
  void operator()(std::string_view chunk) const {
    if (!chunk.empty()) write(context, chunk.data(), chunk.size());
  }

  whom_sink write;
  void* context;
};

whom::Meaning to_meaning(whom_meaning meaning) {
  return {static_cast<whom::Semantic>(meaning.semantic), static_cast<whom::Gender>(meaning.gender),
          static_cast<whom::Number>(meaning.number)};
}

whom_span to_c_span(const whom::Extent& extent) {
  return {extent.start, extent.end(), extent.head_start(), extent.head_end(), extent.traits, 0};
}

uint32_t copy_spans(const whom::Antecedents& phrases, whom_span* spans) {
  uint32_t count = 0;
  for (const whom::Extent& phrase : phrases) spans[count++] = to_c_span(phrase);
  return count;
}

void copy_answer(const whom::Antecedents& phrases, float probability, whom_answer& answer) {
  answer.count = copy_spans(phrases, answer.antecedents);
  answer.probability = probability;
}

const whom_link* copy_link(const whom::Link* link, LinkCopy& copy) {
  copy.original = link;
  if (link == nullptr) return nullptr;
  copy.link = {to_c_span(link->pronoun),
               copy.antecedents,
               copy_spans(link->antecedents, copy.antecedents),
               link->confidence,
               static_cast<uint8_t>(link->form),
               static_cast<uint8_t>(link->source),
               link->possessive,
               link->antecedents.truncated(),
               link->entity};
  return &copy.link;
}

}  // namespace
