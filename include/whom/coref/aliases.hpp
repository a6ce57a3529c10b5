// User-declared pairs of names that refer to one entity.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/core/status.hpp"
#include "whom/coref/name.hpp"
#include "whom/syntax/lexicon.hpp"
#include "whom/text/reference.hpp"
#include "whom/text/token_normaliser.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

/// A name as the user wrote it.
struct WrittenName {
  static constexpr std::size_t max_words = 8;

  std::uint32_t spelling = 0;  ///< As in `Name`.
  std::uint32_t hashes[max_words] = {};
  char initial = 0;
  std::uint8_t size = 0;

  /// False unless the text is from one to `max_words` words.
  bool parse_name(std::string_view rest) {
    for (std::string_view word; !(word = consume_part(rest)).empty();) {
      const text::Token token = text::make_token(word);
      const syntax::WordClass word_class = syntax::find_word_class(token.hash);
      if (size == max_words || is_pronoun(word_class.get_form())) return false;
      const syntax::Closed closed = word_class.get_closed_class();
      const bool joins = closed == syntax::Closed::of || closed == syntax::Closed::particle ||
                         closed == syntax::Closed::and_word || closed == syntax::Closed::the;
      if (token.shape == text::Shape::punctuation || (joins && !rest.empty())) continue;
      if (size > 0 && suffixes.find_group(token.hash) != 0) continue;
      if (size == 0) initial = word.front();
      hashes[size++] = token.hash;
      spelling = combine_hashes(spelling, token.hash);
    }
    return size > 0;
  }

 private:
  /// A hyphen separates words, as it does in a text.
  static std::string_view consume_part(std::string_view& rest) {
    const char* end = rest.data() + rest.size();
    std::string_view word = text::consume_word(rest);
    const std::size_t hyphen = word.find('-');
    if (hyphen == 0 || hyphen == std::string_view::npos) return word;
    rest = {word.data() + hyphen + 1, static_cast<std::size_t>(end - word.data()) - hyphen - 1};
    return {word.data(), hyphen};
  }
};

}  // namespace detail::coref

/// A table over the caller's entries. Once filled, it may be shared between threads.
class Aliases {
 public:
  /// Storage only.
  struct Entry {
    std::uint32_t spelling = 0;
    detail::coref::WrittenName same_as;
  };

  /// The number of entries that holds this many pairs.
  static constexpr std::size_t entries_for(std::size_t pairs) { return 2 * pairs + 1; }

  /// The entries must be empty.
  constexpr explicit Aliases(Slice<Entry> entries) : entries_(entries) {}
  Aliases(const Aliases&) = delete;
  Aliases& operator=(const Aliases&) = delete;

  /// Has `name` read as `same_as`, in any case: "Lizzy" as "Elizabeth", or "Miss Bennet" as "Jane". A name that is
  /// empty, has more than eight words or holds a pronoun is an invalid argument.
  Status add(std::string_view name, std::string_view same_as) {
    detail::coref::WrittenName from;
    detail::coref::WrittenName to;
    if (!from.parse_name(name) || !to.parse_name(same_as)) return Status::invalid_argument;
    if (const auto* known = find(from.spelling)) from = *known;
    if (const auto* known = find(to.spelling)) to = *known;
    if (from.spelling == to.spelling) return Status::ok;
    if (entries_for(size_ + 1) > entries_.size()) return Status::full;
    entries_[find_slot(from.spelling)] = {from.spelling, to};
    ++size_;
    return Status::ok;
  }

  std::size_t size() const { return size_; }

  /// For the library itself: the name at the end of the chain that starts with this one, or null.
  const detail::coref::WrittenName* find(std::uint32_t spelling) const {
    const detail::coref::WrittenName* found = nullptr;
    while (size_ > 0 && entries_[find_slot(spelling)].same_as.size != 0) {
      found = &entries_[find_slot(spelling)].same_as;
      spelling = found->spelling;
    }
    return found;
  }

 private:
  std::size_t find_slot(std::uint32_t spelling) const {
    auto slot = static_cast<std::size_t>(std::uint64_t{spelling} * entries_.size() >> 32U);
    while (entries_[slot].same_as.size != 0 && entries_[slot].spelling != spelling) slot = (slot + 1) % entries_.size();
    return slot;
  }

  Slice<Entry> entries_;
  std::size_t size_ = 0;
};

namespace detail::coref {

template <std::size_t Pairs>
struct AliasStorage {
  Aliases::Entry entries[Aliases::entries_for(Pairs)];
};

inline Name read_name(const syntax::Lexicon& lexicon, const WrittenName& written, const Name& replacement) {
  syntax::Word words[WrittenName::max_words];
  for (std::size_t index = 0; index < written.size; ++index) {
    words[index].hash = written.hashes[index];
    words[index].lexeme = lexicon.get_lexeme(lexicon.find_profile(written.hashes[index]));
    words[index].shape = text::Shape::capitalised;
    words[index].tag = Tag::nnp;
  }
  const std::size_t head = written.size - 1U;
  const bool personal = syntax::is_first_name(words[0]) || (head > 0 && classify_title(words[0]) != Title::none);
  Name name = read_name({words, written.size}, head, personal ? EntityKind::person : replacement.kind,
                        personal ? words[0].lexeme.get_gender() : syntax::GenderCue::none);
  name.acronym = name.long_acronym = 0;
  if (name.title == Title::none) name.initial = static_cast<char>(written.initial | 0x20);
  return name;
}

/// What the user says that a name is. "Lizzy" as "Elizabeth" also holds in "Miss Lizzy" and "Lizzy Bennet".
inline Name with_alias(const syntax::Lexicon& lexicon, const Aliases& aliases, const Name& name) {
  if (const WrittenName* same = aliases.find(name.spelling)) return read_name(lexicon, *same, name);
  const WrittenName* same = name.title != Title::none ? aliases.find(name.full_hash) : nullptr;
  if (same != nullptr) {
    const Name other = read_name(lexicon, *same, name);
    const bool is_wife = name.title == Title::mrs && other.title != Title::mrs;
    const bool same_gender = syntax::get_cue_strength(other.gender) < 2 || syntax::get_cue_strength(name.gender) < 2 ||
                             syntax::get_cue_gender(other.gender) == syntax::get_cue_gender(name.gender);
    return same_gender && !is_wife ? other : name;
  }
  same = name.may_be_personal() && !name.is_one_word() ? aliases.find(name.first) : nullptr;
  if (same == nullptr) return name;
  const Name other = read_name(lexicon, *same, name);
  if (!other.is_one_word()) return other.last == name.last ? other : name;
  Name renamed = name;
  renamed.first = other.last;
  renamed.full_hash = combine_hashes(other.last, name.last);
  return renamed;
}

}  // namespace detail::coref

/// Aliases with capacity for `Pairs` inside them.
template <std::size_t Pairs>
class SizedAliases : private detail::coref::AliasStorage<Pairs>, public Aliases {
 public:
  SizedAliases() : Aliases(this->entries) {}
};

WHOM_END_NAMESPACE
