// The papers' methods alone.
#pragma once

#include "shim/engines.hpp"

namespace {

constexpr size_t paper_words_or_default(size_t words) { return words != 0 ? words : whom::PaperEngine::default_words; }

}  // namespace

size_t whom_papers_size(size_t words) {
  return add_handle_size<whom_papers>(compute_sentence_size(paper_words_or_default(words)));
}

whom_status whom_papers_init(void* buffer, size_t size, size_t words, whom_papers** papers) {
  if (const whom_status status = check_buffer(buffer, size, whom_papers_size(words), papers)) return status;
  ArrayAllocator<whom_papers> allocator(buffer);
  *papers =
      new (buffer) whom_papers{{allocator.allocate_array<Workspace::Word>(paper_words_or_default(words)),
                                allocator.allocate_array<Workspace::Phrase>(paper_words_or_default(words)).data()},
                               {}};
  return WHOM_OK;
}

whom_status whom_papers_set_option(whom_papers* papers, int32_t option, int32_t value) {
  return set_option(papers, option, value);
}

whom_status whom_papers_set_focus(whom_papers* papers, const char* word, size_t size) {
  return set_focus(papers, {word, size});
}

whom_status whom_papers_schema(const uint16_t** schema, size_t* attributes) {
  if (any_null(schema, attributes)) return WHOM_NULL_POINTER;
  const cobweb::Schema values(whom::detail::cases::paper_schema);
  *schema = values.data();
  *attributes = values.size();
  return WHOM_OK;
}

whom_status whom_papers_set_cases(whom_papers* papers, const whom_tree* cases) {
  if (papers == nullptr) return WHOM_NULL_POINTER;
  papers->engine.set_cases(cases != nullptr ? &cases->get_view() : nullptr);
  return WHOM_OK;
}

whom_status whom_papers_add_token(whom_papers* papers, const whom_token* token) { return add_input(papers, token); }
whom_status whom_papers_add_phrase(whom_papers* papers, const whom_phrase* phrase) { return add_input(papers, phrase); }
whom_status whom_papers_end_sentence(whom_papers* papers) { return end_sentence(papers); }
whom_status whom_papers_finish(whom_papers* papers) { return finish_document(papers); }
whom_status whom_papers_reset(whom_papers* papers) { return reset_engine(papers); }
whom_status whom_papers_next(whom_papers* papers, const whom_link** link) { return read_link(papers, link); }

whom_status whom_papers_teach(whom_papers* papers, whom_tree* cases, const uint64_t* antecedents, size_t count) {
  if (papers == nullptr || is_missing_array(antecedents, count)) return WHOM_NULL_POINTER;
  if (const whom_status status = check_writable(cases)) return status;
  return to_c_status(papers->engine.teach(cases->writable, {antecedents, count}));
}
