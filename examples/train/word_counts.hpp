// What the corpora and the table of word facts say of each word.
#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <istream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>

#include "corpus.hpp"
#include "whom/syntax/lexeme.hpp"
#include "whom/syntax/tag.hpp"
#include "whom/text/token_normaliser.hpp"

namespace train {

/// The Penn tag of a word, or none.
inline whom::Tag get_penn_tag(const conllu::Word& word) {
  const unsigned given = whom::detail::syntax::parse_tag(word.xpos);
  return given < whom::tag_count ? static_cast<whom::Tag>(given) : whom::Tag::none;
}

struct WordCounts {
  std::array<float, whom::tag_count> tags{};
  std::array<float, 4> name_kinds{};  ///< By `NameKind`, from a teacher's named entities.
  float gold_uses = 0;
  float clauses = 0;  ///< Uses with a clause as complement, weighted as `tags` are.
  float objects = 0;
  float documents = 0;
  std::uint32_t last_document = 0;
  std::uint32_t ending = 0;
  /// The rest is from the table of facts.
  float weight = 0;
  whom::detail::syntax::Lexeme facts;
  whom::detail::syntax::TagSet listed_tags = 0;
  whom::detail::syntax::WordSense noun_sense;
  whom::detail::syntax::WordSense verb_sense;
};

class WordCounter {
 public:
  void count_document(const conllu::Document& document, bool gold) {
    ++documents_;
    bool in_quote = false;
    for (const conllu::Word& word : document.words) {
      whom::detail::text::Token token = whom::detail::text::make_token(word.form);
      const whom::Tag tag = get_penn_tag(word);
      if (tag == whom::Tag::none) continue;
      if (token.hash == whom::detail::text::any_quote)
        token.hash = (in_quote = !in_quote) ? whom::detail::text::opening_quote : whom::detail::text::closing_quote;
      WordCounts& counts = get_counts(token);
      counts.tags[static_cast<unsigned>(tag)] += gold ? 1.0F : 0.25F;
      counts.gold_uses += gold ? 1 : 0;
      count_complement(document, word, gold ? 1.0F : 0.25F);
      counts.documents += counts.last_document != documents_ ? 1 : 0;
      counts.last_document = documents_;
      if (whom::detail::syntax::is_name(tag) && !gold)
        ++counts.name_kinds[static_cast<unsigned>(parse_name_kind(word.misc))];
    }
  }

  /// The table that word_facts.py writes.
  void read_facts(std::istream& file, const std::string& path) {
    std::size_t number = 0;
    for (std::string line; std::getline(file, line);) {
      ++number;
      std::istringstream fields(line);
      std::string word;
      float weight = 0;
      unsigned category = 0;
      unsigned gender = 0;
      unsigned kind = 0;
      unsigned verb_class = 0;
      fields >> word >> weight >> category >> gender >> kind >> verb_class;
      const auto throw_error = [&](const char* cause) {
        return std::runtime_error(path + ":" + std::to_string(number) + ": " + cause);
      };
      if (word.empty()) continue;
      if (!fields || !(weight >= 0) || category >= whom::detail::syntax::category_count || gender > 6 || kind > 3 ||
          verb_class > 15) {
        throw throw_error("expected a word, a weight and four numbers in range");
      }
      WordCounts& counts = get_counts(whom::detail::text::make_token(word));
      // Spellings that differ only in accents are one word.
      if (weight < counts.weight) continue;
      counts.weight = weight;
      counts.facts.sense = static_cast<std::uint8_t>(category | gender << 5U);
      counts.facts.usage = static_cast<std::uint8_t>(kind | verb_class << 4U);
      for (std::string name; fields >> name;) {
        if (read_sense(name, "noun=", counts.noun_sense) || read_sense(name, "verb=", counts.verb_sense)) continue;
        const whom::detail::syntax::GivenTag tag = whom::detail::syntax::parse_tag(name);
        if (tag >= whom::tag_count) throw throw_error("expected Penn tags, or noun= or verb= with a number below 64");
        counts.listed_tags |= whom::detail::syntax::make_tag_set(tag);
      }
    }
  }

  std::unordered_map<std::uint32_t, WordCounts> words;

 private:
  static bool read_sense(const std::string& field, std::string_view key, whom::detail::syntax::WordSense& sense) {
    if (field.compare(0, key.size(), key) != 0) return false;
    const char* end = field.data() + field.size();
    const auto parsed = std::from_chars(field.data() + key.size(), end, sense.number);
    return parsed.ec == std::errc() && parsed.ptr == end && sense.number < 64;
  }

  WordCounts& get_counts(const whom::detail::text::Token& token) {
    WordCounts& counts = words[token.hash];
    counts.ending = token.ending;
    return counts;
  }

  void count_complement(const conllu::Document& document, const conllu::Word& word, float weight) {
    if (word.head < 0) return;
    const conllu::Word& head = document.words[static_cast<std::size_t>(word.head)];
    if (word.relation == "obj" || word.relation == "nsubj:pass")
      get_counts(whom::detail::text::make_token(head.form)).objects += weight;
    if (word.relation == "csubj" || (word.relation == "xcomp" && head.upos == "ADJ"))
      get_counts(whom::detail::text::make_token(head.form)).clauses += weight;
    if (word.relation == "mark" && word.form == "that" && head.head >= 0 &&
        (head.relation == "ccomp" || head.relation == "acl")) {
      get_counts(whom::detail::text::make_token(document.words[static_cast<std::size_t>(head.head)].form)).clauses +=
          weight;
    }
  }

  static whom::detail::syntax::NameKind parse_name_kind(const std::string& misc) {
    const auto has_label = [&misc](const char* label) { return misc.find(label) != std::string::npos; };
    using whom::detail::syntax::NameKind;
    if (has_label("NER=PERSON")) return NameKind::person;
    if (has_label("NER=GPE") || has_label("NER=LOC")) return NameKind::place;
    return has_label("NER=ORG") ? NameKind::organization : NameKind::none;
  }

  std::uint32_t documents_ = 0;
};

}  // namespace train
