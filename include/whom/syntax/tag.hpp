// Penn Treebank tags, and the sets of them that the universal tags of UD and NLTK allow.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/core/branchless.hpp"

WHOM_BEGIN_NAMESPACE

// clang-format off
/// Saved models hold these numbers.
enum class Tag : std::uint8_t {
  none, nn, nns, nnp, nnps, jj, jjr, jjs, cd, dt, pdt, prp, prp_possessive, wp, wp_possessive, wdt, wrb,
  vb, vbd, vbg, vbn, vbp, vbz, md, to, in, rp, rb, rbr, rbs, cc, ex, pos, uh, fw, sym, ls, add, afx, gw, nfp, hyph,
  currency, comma, stop, colon, opening_quote, closing_quote, opening_bracket, closing_bracket,
};
// clang-format on
inline constexpr unsigned tag_count = 50;

namespace detail::syntax {

using TagSet = std::uint64_t;
template <class... Tags>
constexpr TagSet make_tag_set(Tags... tags) {
  return ((TagSet{1} << static_cast<unsigned>(tags)) | ...);
}
constexpr TagSet make_tag_range(Tag first, Tag last) { return (make_tag_set(last) << 1U) - make_tag_set(first); }
constexpr bool is_in_tag_set(Tag tag, TagSet tags) { return ((tags >> static_cast<unsigned>(tag)) & 1U) != 0; }

constexpr bool is_between(Tag tag, Tag first, Tag last) { return tag >= first && tag <= last; }
WHOM_ALWAYS_INLINE constexpr bool is_noun(Tag tag) { return is_between(tag, Tag::nn, Tag::nnps); }
constexpr bool is_name(Tag tag) { return is_between(tag, Tag::nnp, Tag::nnps); }
constexpr bool is_plural(Tag tag) { return is_one_of(tag, Tag::nns, Tag::nnps); }
WHOM_ALWAYS_INLINE constexpr bool is_adjective(Tag tag) { return is_between(tag, Tag::jj, Tag::jjs); }
constexpr bool is_adverb(Tag tag) { return is_between(tag, Tag::rb, Tag::rbs); }
constexpr bool is_verb(Tag tag) { return is_between(tag, Tag::vb, Tag::md); }
constexpr bool is_participle(Tag tag) { return is_between(tag, Tag::vbg, Tag::vbn); }
constexpr bool is_finite(Tag tag) { return is_one_of(tag, Tag::vbd, Tag::vbp, Tag::vbz, Tag::md); }

/// The caller's tag for a word: none, a Penn tag's number, or one of these.
// clang-format off
enum GivenTag : std::uint8_t {
  untagged = 0, ud_noun = tag_count, noun_or_name, ud_propn, ud_adj, ud_num, ud_det, ud_pron, ud_verb, ud_aux, ud_adp,
  ud_sconj, ud_cconj, ud_adv, ud_part, ud_intj, ud_punct, ud_x, nltk_particle, white_space, unknown_tag,
};
// clang-format on

inline constexpr std::string_view tag_names =
    " NN NNS NNP NNPS JJ JJR JJS CD DT PDT PRP PRP$ WP WP$ WDT WRB VB VBD VBG VBN VBP VBZ MD TO IN RP RB RBR RBS CC EX "
    "POS UH FW SYM LS ADD AFX GW NFP HYPH $ , . : `` '' -LRB- -RRB- "
    "NOUN NOUN PROPN ADJ NUM DET PRON VERB AUX ADP SCONJ CCONJ ADV PART INTJ PUNCT X PRT SPACE ";

/// Up to eight bytes as one number.
constexpr std::uint64_t pack_name(std::string_view name) {
  std::uint64_t bytes = 0;
  for (const char byte : name) bytes = bytes << 8U | static_cast<unsigned char>(byte);
  return bytes;
}

struct TagIndex {
  constexpr TagIndex() {
    std::size_t number = 0;
    for (std::size_t index = 0; index < tag_names.size(); ++index) {
      if (tag_names[index] == ' ') starts[++number] = static_cast<std::uint16_t>(index + 1);
    }
  }
  constexpr std::string_view get_name(std::size_t number) const {
    return {tag_names.data() + starts[number], std::size_t{starts[number + 1]} - starts[number] - 1};
  }

  std::uint16_t starts[unknown_tag + 1] = {};
};
inline constexpr TagIndex tag_index;

/// A one-byte digest of each name, so that a search seldom compares more than one in full.
struct TagDigests {
  static constexpr std::uint8_t compute_digest(std::uint64_t name) {
    return static_cast<std::uint8_t>(name * 0x9E3779B97F4A7C15U >> 56U);
  }
  constexpr TagDigests() {
    for (std::size_t tag = 0; tag < unknown_tag; ++tag)
      digests[tag] = compute_digest(pack_name(tag_index.get_name(tag)));
  }

  std::uint8_t digests[unknown_tag] = {};
};
inline constexpr TagDigests tag_digests;

/// How other editions of the tag sets spell a tag.
struct TagAlias {
  template <class AnyTag>
  constexpr TagAlias(std::string_view name, AnyTag meant)
      : bits(pack_name(name) << 8U | static_cast<unsigned>(meant)) {}
  constexpr std::uint64_t get_packed_name() const { return bits >> 8U; }
  constexpr GivenTag get_tag() const { return static_cast<GivenTag>(bits & 0xFFU); }

  std::uint64_t bits;
};

// clang-format off
inline constexpr TagAlias tag_aliases[] = {
    {"(", Tag::opening_bracket}, {"-LSB-", Tag::opening_bracket}, {"-LCB-", Tag::opening_bracket},
    {")", Tag::closing_bracket}, {"-RSB-", Tag::closing_bracket}, {"-RCB-", Tag::closing_bracket},
    {"#", Tag::currency}, {"PP$", Tag::prp_possessive}, {"CONJ", ud_cconj}, {"_SP", white_space}, {"XX", ud_x},
    {"\"", ud_punct}, {"_", untagged},
};
// clang-format on

constexpr GivenTag parse_tag(std::string_view name) {
  if (name.size() > 5) return unknown_tag;
  const std::uint64_t bytes = pack_name(name);
  for (std::uint8_t number = 0; number < unknown_tag; ++number) {
#ifndef __OPTIMIZE_SIZE__
    if (tag_digests.digests[number] != TagDigests::compute_digest(bytes)) continue;
#endif
    if (pack_name(tag_index.get_name(number)) == bytes) return static_cast<GivenTag>(number);
  }
  for (const TagAlias& other : tag_aliases) {
    if (other.get_packed_name() == bytes) return other.get_tag();
  }
  return unknown_tag;
}

/// The Penn tags that a given tag allows. NLTK's VERB includes the modals, and its DET includes "there".
constexpr TagSet get_allowed_tags(GivenTag given) {
  switch (given) {
    case untagged: return make_tag_range(Tag::nn, Tag::closing_bracket);
    case ud_noun: return make_tag_set(Tag::nn, Tag::nns);
    case noun_or_name: return make_tag_range(Tag::nn, Tag::nnps);
    case ud_propn: return make_tag_set(Tag::nnp, Tag::nnps);
    case ud_adj: return make_tag_range(Tag::jj, Tag::jjs);
    case ud_num: return make_tag_set(Tag::cd);
    case ud_det: return make_tag_set(Tag::dt, Tag::pdt, Tag::wdt, Tag::prp_possessive, Tag::wp_possessive, Tag::ex);
    case ud_pron: return make_tag_set(Tag::nn, Tag::dt, Tag::ex) | make_tag_range(Tag::prp, Tag::wdt);
    case ud_verb:
    case ud_aux: return make_tag_range(Tag::vb, Tag::md);
    case ud_adp: return make_tag_set(Tag::in, Tag::rp);
    case ud_sconj: return make_tag_set(Tag::in, Tag::wrb);
    case ud_cconj: return make_tag_set(Tag::cc);
    case ud_adv: return make_tag_range(Tag::rb, Tag::rbs) | make_tag_set(Tag::wrb);
    case ud_part: return make_tag_set(Tag::to, Tag::pos, Tag::rb);
    case ud_intj: return make_tag_set(Tag::uh);
    case ud_punct: return make_tag_set(Tag::nfp, Tag::hyph) | make_tag_range(Tag::comma, Tag::closing_bracket);
    case ud_x: return make_tag_set(Tag::fw) | make_tag_range(Tag::ls, Tag::gw);
    case nltk_particle: return make_tag_set(Tag::to, Tag::in, Tag::rp, Tag::pos);
    case white_space: return make_tag_set(Tag::nfp);
    default: return make_tag_set(given);
  }
}

}  // namespace detail::syntax

/// As the treebank spells it.
constexpr std::string_view name_of(Tag tag) {
  return detail::syntax::tag_index.get_name(static_cast<std::size_t>(tag));
}

/// Any tag that a `TaggedToken` may have, in one byte. `GivenTag{}` leaves the word to the model.
using GivenTag = detail::syntax::GivenTag;

constexpr GivenTag as_given(Tag tag) { return static_cast<GivenTag>(tag); }
/// Whether it is one of the coarse tags of UD, NLTK or spaCy, rather than Penn's.
constexpr bool is_universal(GivenTag tag) { return tag >= tag_count; }
/// Its usual spelling, which is empty for no tag.
constexpr std::string_view name_of(GivenTag tag) { return detail::syntax::tag_index.get_name(tag); }

WHOM_END_NAMESPACE
