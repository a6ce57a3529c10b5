// Chooses the words that the model lists, and lays out their profiles and the hash table.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <map>
#include <numeric>
#include <set>
#include <stdexcept>
#include <tuple>
#include <utility>
#include <vector>

#include "model_bytes.hpp"
#include "whom/syntax/lookup.hpp"
#include "word_counts.hpp"

namespace train {

class LexiconBuilder {
  using TagSet = whom::detail::syntax::TagSet;
  using Lexeme = whom::detail::syntax::Lexeme;
  using Lexicon = syntax::Lexicon;
  using Tag = whom::Tag;
  using TagClass = std::pair<TagSet, Tag>;  // The tags, and the most frequent.

 public:
  /// Sized so that the default model fits its budget of 512 KiB.
  static constexpr std::size_t max_buckets = 4430;
  static constexpr std::size_t max_profiles = 8000;

  explicit LexiconBuilder(const WordCounter& ending_counts) {
    for (const auto& [hash, counts] : ending_counts.words) entries_.push_back(make_entry(hash, counts));
    for (const std::uint32_t hash : whom::detail::syntax::word_classes) {
      if (ending_counts.words.count(hash) == 0) entries_.push_back(make_entry(hash, {}));
    }
    sort_by(&Entry::frequency);
    for (std::size_t index = 0; index < entries_.size() && index + 1 < Lexicon::common_words; ++index)
      entries_[index].id = index + 1;
    add_endings();
    sort_by(&Entry::priority);
    choose_tag_classes();
  }

  /// A model with this lexicon and blank networks.
  ModelBytes build_model() {
    ModelBytes model;
    write_tag_classes(model.get_section(models::section::tag_classes));
    const std::size_t buckets = std::min(max_buckets, entries_.size() / 4 + 2);
    Bytes& bytes = model.get_section(models::section::words) = Bytes(buckets * Lexicon::bucket_bytes);
    std::vector<Lexeme> profiles(Lexicon::common_words);
    std::map<std::array<std::uint8_t, 4>, std::size_t> shared[whom::detail::syntax::WordClass::count];
    std::set<std::uint8_t> with_sense;
    for (const Entry& entry : entries_) {
      unsigned char* slot =
          find_free_slot(&bytes[syntax::get_bucket_index(entry.hash, buckets) * Lexicon::bucket_bytes], entry.hash);
      if (slot == nullptr || entry.priority < min_priority) continue;
      Lexeme lexeme = entry.lexeme;
      lexeme.tag_class = entry.is_ending ? 0 : find_nearest_class(entry.tags);
      const bool has_sense_capacity = with_sense.size() < max_with_sense;
      if (lexeme.get_word_sense().number != 0 && (has_sense_capacity || with_sense.count(lexeme.verb_frames) != 0)) {
        with_sense.insert(lexeme.verb_frames);
      } else {
        lexeme.verb_frames = static_cast<std::uint8_t>(lexeme.get_verb_frames());
      }
      std::size_t number = entry.id;
      if (number == 0) {
        std::size_t& known = shared[unsigned{lexeme.word_class.number}]
                                   [{lexeme.tag_class, lexeme.sense, lexeme.usage, lexeme.verb_frames}];
        if (known == 0 && profiles.size() == max_profiles) continue;
        if (known == 0) {
          known = profiles.size();
          profiles.emplace_back();
        }
        number = known;
      }
      profiles[number] = lexeme;
      whom::detail::store_u16(slot, whom::detail::syntax::compute_fingerprint(entry.hash));
      whom::detail::store_u16(slot + Lexicon::profile_numbers_offset, static_cast<std::uint16_t>(number));
      ++listed_;
    }
    write_profiles(profiles, model);
    return model;
  }

  std::size_t get_listed_count() const { return listed_; }

 private:
  /// A word seen in one document only stays out, so that the tagger meets unknown words in training.
  static constexpr float min_priority = 1.3F;
  /// How many of the numbers for a word class with its verb frames go to words that have a sense.
  static constexpr std::size_t max_with_sense = 150;
  static constexpr TagSet names = whom::detail::syntax::make_tag_set(Tag::nnp, Tag::nnps);
  static constexpr TagSet open_tags =
      whom::detail::syntax::make_tag_range(Tag::nn, Tag::cd) | whom::detail::syntax::make_tag_range(Tag::vb, Tag::vbz) |
      whom::detail::syntax::make_tag_set(Tag::rb, Tag::uh, Tag::fw, Tag::add, Tag::sym, Tag::nfp);

  struct Entry {
    std::uint32_t hash = 0;
    std::uint32_t ending = 0;
    float frequency = 0;
    float priority = 0;
    std::size_t id = 0;
    Lexeme lexeme;
    TagClass tags;
    bool is_ending = false;
  };

  void write_tag_classes(Bytes& bytes) const {
    bytes.resize(Lexicon::class_count * Lexicon::tag_class_bytes);
    for (std::size_t number = 0; number < Lexicon::class_count; ++number) {
      const auto& [tags, usual] = classes_[number < classes_.size() ? number : 0];
      whom::detail::store_u64(&bytes[number * Lexicon::tag_class_bytes],
                              tags | TagSet{static_cast<std::uint8_t>(usual)} << 56U);
    }
  }

  /// Each pair of a word class and verb frames gets a number when it first occurs.
  static void write_profiles(const std::vector<Lexeme>& profiles, ModelBytes& model) {
    Bytes& bytes = model.get_section(models::section::profiles);
    Bytes& pairs = model.get_section(models::section::word_classes);
    std::map<std::pair<std::uint8_t, std::uint8_t>, std::size_t> numbers;
    for (const Lexeme& lexeme : profiles) {
      const auto [found, is_new] = numbers.try_emplace({lexeme.word_class.number, lexeme.verb_frames}, numbers.size());
      if (is_new) pairs.insert(pairs.end(), {lexeme.word_class.number, lexeme.verb_frames});
      bytes.insert(bytes.end(),
                   {lexeme.tag_class, static_cast<unsigned char>(found->second), lexeme.sense, lexeme.usage});
    }
    if (numbers.size() > Lexicon::class_count) throw std::length_error("there are too many word classes");
    pairs.resize(Lexicon::class_count * Lexicon::word_class_bytes);
  }

  void sort_by(float Entry::*measure) {
    std::sort(entries_.begin(), entries_.end(), [&](const Entry& left, const Entry& right) {
      return std::tie(right.*measure, right.hash) < std::tie(left.*measure, left.hash);
    });
  }

  /// Being a name is kept apart from the other tags, since a capital letter decides it.
  static TagClass choose_tags(const WordCounts& counts, float common_uses, bool mostly_name) {
    TagClass result{0, Tag::none};
    float maximum = 0;
    for (unsigned tag = 1; tag < whom::tag_count; ++tag) {
      const float uses = whom::detail::syntax::is_name(static_cast<Tag>(tag)) ? 0 : counts.tags[tag];
      if (uses > 0 && uses >= 0.012F * common_uses && (uses > 0.25F || common_uses < 3))
        result.first |= whom::detail::syntax::make_tag_set(tag);
      if (uses > maximum) result.second = static_cast<Tag>(tag);
      maximum = std::max(maximum, uses);
    }
    if (common_uses < 12) result.first |= counts.listed_tags;
    const TagSet base = whom::detail::syntax::make_tag_set(Tag::vb, Tag::vbp);
    const TagSet past = whom::detail::syntax::make_tag_set(Tag::vbd, Tag::vbn);
    for (const TagSet is_similar : {base, past}) {
      if (common_uses < 60 && (result.first & is_similar) != 0) result.first |= counts.listed_tags & is_similar;
    }
    if (result.first == 0 || (mostly_name && counts.listed_tags == 0)) {
      return {names, counts.tags[static_cast<unsigned>(Tag::nnps)] > counts.tags[static_cast<unsigned>(Tag::nnp)]
                         ? Tag::nnps
                         : Tag::nnp};
    }
    if (result.second == Tag::none) result.second = static_cast<Tag>(whom::detail::simd::find_lowest_bit(result.first));
    return result;
  }

  /// A word stores one sense, which is that of its more frequent use.
  static whom::detail::syntax::WordSense choose_sense(const WordCounts& counts, float uses) {
    float noun_uses = 0;
    for (unsigned tag = 0; tag < whom::tag_count; ++tag)
      noun_uses += whom::detail::syntax::is_noun(static_cast<Tag>(tag)) ? counts.tags[tag] : 0;
    return 2 * noun_uses >= uses ? counts.noun_sense : counts.verb_sense;
  }

  static Entry make_entry(std::uint32_t hash, const WordCounts& counts) {
    using whom::detail::syntax::NameKind;
    const float uses = std::accumulate(counts.tags.begin(), counts.tags.end(), 0.0F);
    const float name_uses =
        counts.tags[static_cast<unsigned>(Tag::nnp)] + counts.tags[static_cast<unsigned>(Tag::nnps)];
    NameKind kind = counts.facts.get_name_kind();
    const float probability = (name_uses + (kind != NameKind::none ? 0.3F : 0)) /
                              (uses + (kind != NameKind::none ? 0.3F : 0) + (counts.listed_tags != 0 ? 0.3F : 0.01F));
    const unsigned name_fraction = probability > 0.93F ? 3 : probability > 0.45F ? 2 : probability > 0.03F ? 1 : 0;
    const auto most_frequent = std::max_element(counts.name_kinds.begin(), counts.name_kinds.end());
    const float labelled = std::accumulate(counts.name_kinds.begin(), counts.name_kinds.end(), 0.0F);
    const bool is_title = whom::detail::syntax::is_person(counts.facts.get_category()) &&
                          whom::detail::syntax::get_cue_strength(counts.facts.get_gender()) != 2;
    // "Street" is often in a location's name without being one, so a common noun needs the lists' word for it.
    const bool may_label =
        kind != NameKind::none ? labelled >= 8 : counts.facts.get_category() == whom::detail::syntax::Category::unknown;
    if (may_label && *most_frequent >= 2 && *most_frequent > 0.6F * labelled)
      kind = static_cast<NameKind>(most_frequent - counts.name_kinds.begin());
    if (is_title || name_fraction == 0) kind = NameKind::none;

    Entry entry;
    entry.hash = hash;
    entry.ending = counts.ending;
    entry.lexeme = counts.facts;
    entry.lexeme.word_class = whom::detail::syntax::find_word_class(hash);
    entry.lexeme.usage = static_cast<std::uint8_t>(static_cast<unsigned>(kind) | name_fraction << 2U |
                                                   counts.facts.get_verb_class() << 4U);
    const bool closed = !entry.lexeme.word_class.is_open();
    entry.tags = choose_tags(counts, uses - name_uses, name_fraction == 3);
    if (closed && uses == 0)
      entry.tags = {whom::detail::syntax::make_tag_range(Tag::nn, Tag::closing_bracket), Tag::none};
    const TagSet verbs = whom::detail::syntax::make_tag_range(Tag::vb, Tag::vbz);
    if ((entry.tags.first & verbs) == 0) entry.lexeme.usage &= 15U;
    float verb_uses = 0;
    for (unsigned tag = 0; tag < whom::tag_count; ++tag)
      verb_uses += whom::detail::syntax::is_verb(static_cast<Tag>(tag)) ? counts.tags[tag] : 0;
    if (counts.clauses >= 0.5F && counts.clauses > 0.02F * uses) entry.lexeme.verb_frames |= Lexeme::takes_clause;
    if (verb_uses > 0 && counts.objects > 0.4F * verb_uses) entry.lexeme.verb_frames |= Lexeme::takes_object;
    if (!closed && name_fraction < 3)
      entry.lexeme.verb_frames |= static_cast<std::uint8_t>(choose_sense(counts, uses).number << 2U);
    const bool noun = (entry.tags.first & whom::detail::syntax::make_tag_range(Tag::nn, Tag::nnps)) != 0;
    const bool is_time = counts.facts.get_category() == whom::detail::syntax::Category::time;  // "May".
    const bool only_a_name = name_fraction == 3 && kind == NameKind::person;
    if (only_a_name || (!noun && name_fraction < 2 && !is_title && !is_time) ||
        (closed && entry.lexeme.word_class.get_closed_class() != whom::detail::syntax::Closed::day))
      entry.lexeme.sense &= 0xE0U;
    if (whom::detail::syntax::get_cue_strength(entry.lexeme.get_gender()) == 2 && kind != NameKind::person)
      entry.lexeme.sense &= 31U;
    // Names get no rows of their own: they would only memorise the training texts.
    entry.frequency = name_fraction == 3 && !is_title ? 0 : counts.gold_uses + (uses - counts.gold_uses) * 0.5F;
    entry.priority = closed ? 1e9F : counts.documents * (name_fraction == 3 ? 0.45F : 0.7F) + counts.weight;
    return entry;
  }

  /// An ending gets the class and the gender that most of the rarer words with it have.
  void add_endings() {
    struct EndingCounts {
      std::array<float, whom::detail::syntax::category_count> categories{};
      std::array<float, 3> genders{};
    };
    std::map<std::uint32_t, EndingCounts> counts;
    for (const Entry& entry : entries_) {
      for (unsigned letters = 2; letters <= 4 && entry.id == 0 && (entry.ending & 0xFFU) != 0; ++letters) {
        EndingCounts& ending_counts = counts[whom::detail::syntax::hash_ending(entry.ending, letters)];
        if (entry.lexeme.get_category() != whom::detail::syntax::Category::unknown)
          ++ending_counts.categories[static_cast<unsigned>(entry.lexeme.get_category())];
        if (whom::detail::syntax::get_cue_strength(entry.lexeme.get_gender()) == 2)
          ++ending_counts.genders[static_cast<unsigned>(get_cue_gender(entry.lexeme.get_gender()))];
      }
    }
    for (const auto& [key, ending_counts] : counts) {
      const auto category = std::max_element(ending_counts.categories.begin(), ending_counts.categories.end());
      const auto gender = std::max_element(ending_counts.genders.begin(), ending_counts.genders.end());
      const bool classed = *category >= 12 && *category > 0.5F * std::accumulate(ending_counts.categories.begin(),
                                                                                 ending_counts.categories.end(), 0.0F);
      const bool gendered = *gender >= 12 && *gender > 0.8F * (ending_counts.genders[1] + ending_counts.genders[2]);
      if (!classed && !gendered) continue;
      Entry entry;
      entry.hash = key;
      entry.priority = 100;
      entry.is_ending = true;
      entry.lexeme.sense = static_cast<std::uint8_t>((classed ? category - ending_counts.categories.begin() : 0) |
                                                     (gendered ? gender - ending_counts.genders.begin() : 0) << 5);
      entries_.push_back(entry);
    }
  }

  void choose_tag_classes() {
    std::map<TagClass, float> demand;
    for (const Entry& entry : entries_) {
      if (!entry.is_ending && entry.priority >= min_priority)
        demand[entry.tags] += 1 + entry.frequency / 8 + (entry.priority > 1e8F ? 1e4F : 0);
    }
    std::vector<std::pair<float, TagClass>> ranked;
    ranked.reserve(demand.size());
    for (const auto& [tags, weight] : demand) ranked.emplace_back(-weight, tags);
    std::sort(ranked.begin(), ranked.end());
    classes_ = {{open_tags, Tag::none}};
    for (std::size_t index = 0; index < ranked.size() && classes_.size() < Lexicon::class_count; ++index)
      classes_.push_back(ranked[index].second);
  }

  /// Missing one of the word's tags costs more than allowing an extra one.
  std::uint8_t find_nearest_class(const TagClass& expected) {
    const auto [found, is_new] = nearest_.try_emplace(expected, 0);
    std::size_t minimum = SIZE_MAX;
    for (std::size_t number = 1; is_new && number < classes_.size(); ++number) {
      const auto& [tags, usual] = classes_[number];
      const std::size_t cost = 4 * std::bitset<64>(expected.first & ~tags).count() +
                               std::bitset<64>(tags & ~expected.first).count() +
                               (usual == expected.second                                     ? 0
                                : whom::detail::syntax::is_in_tag_set(expected.second, tags) ? 3
                                                                                             : 100);
      if (cost < minimum) found->second = static_cast<std::uint8_t>(number);
      minimum = std::min(minimum, cost);
    }
    return found->second;
  }

  /// Null if both buckets are full, or one holds a word with the same fingerprint.
  static unsigned char* find_free_slot(unsigned char* bucket, std::uint32_t hash) {
    unsigned char* found = nullptr;
    for (std::size_t slot = 16; slot-- > 0;) {
      unsigned char* cursor = bucket + slot / 8 * Lexicon::bucket_bytes + slot % 8 * 2;
      if (whom::detail::load_u16(cursor) == whom::detail::syntax::compute_fingerprint(hash)) return nullptr;
      if (whom::detail::load_u16(cursor) == 0) found = cursor;
    }
    return found;
  }

  std::vector<Entry> entries_;
  std::vector<TagClass> classes_;
  std::map<TagClass, std::uint8_t> nearest_;
  std::size_t listed_ = 0;
};

}  // namespace train
