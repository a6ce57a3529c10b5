// The entities that have been named within one sentence, paragraph or chunk.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/resolve/resolver.hpp"
#include "whom/rewrite/chains.hpp"
#include "whom/rewrite/replacement_builder.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::rewrite {

inline constexpr std::uint64_t no_offset = UINT64_MAX;

/// Whether a phrase repeats an antecedent: "the firm" for "a new firm", or "Hale" for "Mr. Hale", but not "Mrs. Hale".
inline bool repeats_antecedent(const syntax::Phrase& phrase, const Extent& antecedent, const Excerpt& document) {
  if (phrase.key != hash_written_word(antecedent.head(document.bytes, document.origin))) return false;
  if (!phrase.is_named()) return phrase.opening == syntax::Opening::definite;
  return phrase.first == phrase.head ||
         document.of(get_name_extent(phrase.extent)) == document.of(get_name_extent(antecedent));
}

/// The sentence itself says who it is in "In his speech, Hale said" and "When she left, Ana wept". Returns where that
/// subject ends, or `no_offset`.
inline std::uint64_t find_cataphoric_name_end(const Engine& engine, const Link& link, const Excerpt& document) {
  const syntax::Sentence& sentence = SentenceAccess::get_sentence(engine);
  const std::size_t pronoun = SentenceAccess::get_pronoun_phrase(engine);
  if (link.antecedents.size() > 1) return no_offset;
  for (std::size_t index = 0; index < sentence.phrases.size(); ++index) {
    const syntax::Phrase& phrase = sentence.phrases[index];
    if (phrase.role != syntax::Role::subject) continue;
    if (index > pronoun && repeats_antecedent(phrase, link.antecedents[0], document)) return phrase.extent.end();
    if (!phrase.has_flag(syntax::Phrase::subordinate) && sentence.get_word_before(phrase).tag != Tag::in) break;
  }
  return no_offset;
}

class ScopeContext {
 public:
  /// Whether the link's entity has not been named since `start`. If so, it is recorded as named now.
  bool introduce_entity(const Link& link, std::uint64_t start) {
    if (link.antecedents[0].start >= start) return false;
    const std::uint64_t key = link.entity != 0 ? link.entity : compute_key(link.antecedents);
    for (const Introduction& earlier : introductions_) {
      if (earlier.key == key && earlier.start == start) return false;
    }
    introductions_[count_++ % capacity] = {key, start};
    return true;
  }

 private:
  struct Introduction {
    std::uint64_t key = 0;
    std::uint64_t start = 0;
  };
  static constexpr std::size_t capacity = 32;  // An evicted entity is merely named once more.

  Introduction introductions_[capacity];
  std::size_t count_ = 0;
};

}  // namespace detail::rewrite
WHOM_END_NAMESPACE
