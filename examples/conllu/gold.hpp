// The gold answers of a document's annotation, and the rule that scores a link against them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "document.hpp"
#include "mentions.hpp"

namespace conllu {

struct Span {
  std::size_t start = 0;
  std::size_t end = 0;
};
using Group = std::vector<Span>;    ///< The words that may serve as one conjunct's head.
using Answer = std::vector<Group>;  ///< One group for each conjunct.

/// A pronoun and its correct answers. It has none where no noun phrase is the antecedent.
struct Item {
  std::size_t start = 0;
  std::size_t end = 0;
  std::vector<Answer> answers;
};

namespace detail {

/// Whether the form, in any case, is one of the words in `list`, which has a space on both sides of each.
inline bool is_one_of(const std::string& form, std::string_view list) {
  if (form.size() > std::string_view("themselves").size() || form.find(' ') != std::string::npos) return false;
  std::string key = " " + form + " ";
  for (char& letter : key) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  return list.find(key) != std::string_view::npos;
}

inline constexpr std::string_view personal_forms =
    " they them their theirs themselves he him his himself she her hers herself it its itself ";

inline bool can_be_nominal(const Word& word) {
  return !is_one_of(word.upos, " verb aux adp part sconj cconj intj punct ");
}

/// Reads answers off the dependency trees.
class Trees {
 public:
  explicit Trees(const Document& document) : words_(&document.words), children_(document.words.size()) {
    for (std::size_t index = 0; index < words_->size(); ++index) {
      if (get_word(index).head < 0) continue;
      children_[get_parent(index)].push_back(index);
      is_empty_ = false;
    }
  }

  bool is_empty() const { return is_empty_; }
  const Word& get_word(std::size_t index) const { return (*words_)[index]; }
  std::size_t get_parent(std::size_t index) const { return static_cast<std::size_t>(get_word(index).head); }

  bool has_child(std::size_t index, std::string_view relation) const {
    return std::any_of(children_[index].begin(), children_[index].end(),
                       [&](std::size_t child) { return get_word(child).relation == relation; });
  }

  /// The parts of the head's name and of its appositives, as far as they end by `before`.
  Group collect_group(std::size_t head, std::size_t before) const {
    const std::size_t top = get_word(head).relation == "appos" && get_word(head).head >= 0 ? get_parent(head) : head;
    std::vector<std::size_t> parts = {top};
    Group spans;
    for (std::size_t next = 0; next < parts.size(); ++next) {
      const Word& part = get_word(parts[next]);
      if (part.end <= before) spans.push_back({part.start, part.end});
      for (const std::size_t child : children_[parts[next]]) {
        // A word has one head, so only a cycle through `top` could revisit one.
        if (child == top) continue;
        if (is_name_part(get_word(child), part) || (next == 0 && get_word(child).relation == "appos"))
          parts.push_back(child);
      }
    }
    std::sort(spans.begin(), spans.end(),
              [](Span left, Span right) { return std::tie(left.start, left.end) < std::tie(right.start, right.end); });
    return spans;
  }

  /// The head and the other words of its name, within the mention.
  Group collect_name_parts(std::size_t head, const Mention& mention) const {
    std::vector<std::size_t> parts = {head};
    Group spans;
    for (std::size_t next = 0; next < parts.size(); ++next) {
      const Word& part = get_word(parts[next]);
      if (parts[next] >= mention.first && parts[next] <= mention.last) spans.push_back({part.start, part.end});
      for (const std::size_t child : children_[parts[next]]) {
        if (child != head && is_name_part(get_word(child), part)) parts.push_back(child);
      }
    }
    return spans;
  }

  /// The head and those of its conjuncts that end by `limit`.
  Answer collect_answer(std::size_t head, std::size_t limit, std::size_t before) const {
    Answer groups = {collect_group(head, before)};
    for (const std::size_t child : children_[head]) {
      if (get_word(child).relation == "conj" && get_word(child).end <= limit)
        groups.push_back(collect_group(child, before));
    }
    return groups;
  }

 private:
  static bool is_name_part(const Word& child, const Word& head) {
    return child.relation == "flat" || child.relation == "nmod:desc" ||
           (child.relation == "compound" && child.upos == "PROPN" && head.upos == "PROPN");
  }

  const std::vector<Word>* words_;
  std::vector<std::vector<std::size_t>> children_;
  bool is_empty_ = true;
};

/// The ID that a word's enhanced `ref` arc comes from, or 0.
inline std::size_t get_referent_number(const Word& word) {
  for (std::string_view arcs = word.enhanced; !arcs.empty();) {
    std::string_view arc = consume_field(arcs, '|');
    std::size_t number = 0;
    if (parse_number(consume_field(arc, ':'), number) && consume_field(arc, ':') == "ref") return number;
  }
  return 0;
}

inline bool is_likely_relative(const Trees& trees, std::size_t index) {
  const Word& word = trees.get_word(index);
  return word.feats.find("PronType=Rel") != std::string::npos ||
         (word.head >= 0 && trees.get_word(trees.get_parent(index)).relation.find(":relcl") != std::string::npos);
}

/// A mention that is a noun phrase.
struct Nominal {
  std::size_t head = 0;
  Mention words;
};

inline std::vector<Nominal> collect_nominals(const Document& document, const Entity& entity) {
  std::vector<Nominal> nominals;
  for (const Mention& mention : entity.mentions) {
    const std::size_t head = find_mention_head(document, mention);
    const Word& word = document.words[head];
    if (word.xpos == "PRP" || word.xpos == "PRP$" || !can_be_nominal(word)) continue;
    if (word.xpos == "_" &&
        (is_one_of(word.form, personal_forms) || word.feats.find("PronType=Prs") != std::string::npos))
      continue;
    nominals.push_back({head, mention});
  }
  return nominals;
}

/// The latest of an entity's phrases before a word, with those that enclose it. All of them would make a book's answers
/// grow with the square of its length.
inline std::vector<Nominal> select_near_nominals(const std::vector<Nominal>& nominals, std::size_t word) {
  constexpr std::ptrdiff_t max_earlier = 100;
  constexpr std::ptrdiff_t max_enclosing = 16;
  const auto next = std::partition_point(nominals.begin(), nominals.end(),
                                         [word](const Nominal& nominal) { return nominal.words.last < word; });
  return {next - std::min(max_earlier, next - nominals.begin()), next + std::min(max_enclosing, nominals.end() - next)};
}

/// Without trees the head is unknown, so any word of the mention may serve as it.
inline Group collect_word_spans(const Trees& trees, const Nominal& nominal, std::size_t before) {
  Group spans;
  for (std::size_t index = nominal.words.first; index <= nominal.words.last && trees.get_word(index).end <= before;
       ++index) {
    spans.push_back({trees.get_word(index).start, trees.get_word(index).end});
  }
  return spans;
}

inline Answer make_answer(const Trees& trees, const Nominal& nominal, std::size_t before) {
  if (trees.is_empty()) return {collect_word_spans(trees, nominal, before)};
  return trees.collect_answer(nominal.head, std::min(trees.get_word(nominal.words.last).end, before), before);
}

/// One group for each entity that a split antecedent joins.
inline Answer make_split_answer(const Trees& trees, const std::vector<std::vector<Nominal>>& nominals,
                                const Entity& entity, std::size_t pronoun) {
  const std::size_t before = trees.get_word(pronoun).start;
  Answer split;
  for (const std::size_t part : entity.parts) {
    Group& spans = split.emplace_back();
    for (const Nominal& nominal : select_near_nominals(nominals[part], pronoun)) {
      const Group more =
          trees.is_empty() ? collect_word_spans(trees, nominal, before) : trees.collect_group(nominal.head, before);
      spans.insert(spans.end(), more.begin(), more.end());
    }
  }
  return split;
}

inline Group parse_marked_group(const Document& document, std::size_t index, std::string_view marks) {
  Group spans;
  do {
    std::size_t back = 0;
    if (!parse_number(consume_field(marks, '/'), back) || back == 0 || back > index) {
      throw Error(document.file_name, document.words[index].line,
                  "Antecedent must be none, or count words back within the document");
    }
    spans.push_back({document.words[index - back].start, document.words[index - back].end});
  } while (!marks.empty());
  return spans;
}

}  // namespace detail

/// Relative pronouns, from the enhanced `ref` arcs. Cases that the annotation leaves ambiguous are omitted.
inline std::vector<Item> collect_relative_items(const Document& document) {
  const detail::Trees trees(document);
  std::vector<Item> items;
  for (std::size_t index = 0; index < document.words.size(); ++index) {
    const Word& word = document.words[index];
    if (!detail::is_one_of(word.form, " who whom whose which that where ")) continue;
    const std::size_t number = detail::get_referent_number(word);
    if (number > word.number || (number == 0 && detail::is_likely_relative(trees, index))) continue;
    const std::size_t target = index - word.number + number;
    Item item = {word.start, word.end, {}};
    if (number != 0 && detail::can_be_nominal(trees.get_word(target))) {
      if (trees.has_child(target, "advcl:relcl")) continue;  // A cleft: either answer can be defended.
      item.answers.push_back(trees.collect_answer(target, word.start, word.start));
    }
    items.push_back(std::move(item));
  }
  return items;
}

/// Third-person pronouns, from `Entity=` and `SplitAnte=`. Each of the entity's latest 100 noun phrases is an answer.
/// A pronoun outside every mention has none, unless `only_annotated` says that the corpus marks only some entities.
inline std::vector<Item> collect_personal_items(const Document& document, bool only_annotated) {
  const std::vector<Entity> entities = read_entities(document);
  if (entities.empty()) return {};
  const detail::Trees trees(document);
  std::vector<std::vector<detail::Nominal>> nominals;
  std::map<std::size_t, std::size_t> entity_of;
  for (const Entity& entity : entities) {
    for (const Mention& mention : entity.mentions) {
      if (mention.first == mention.last) entity_of[mention.first] = nominals.size();
    }
    nominals.push_back(detail::collect_nominals(document, entity));
  }
  std::vector<Item> items;
  for (std::size_t index = 0; index < document.words.size(); ++index) {
    const Word& word = document.words[index];
    if (!detail::is_one_of(word.form, detail::personal_forms)) continue;
    Item item = {word.start, word.end, {}};
    const auto found = entity_of.find(index);
    if (found == entity_of.end()) {
      if (word.upos == "PRON" && !only_annotated) items.push_back(item);
      continue;
    }
    for (const detail::Nominal& nominal : detail::select_near_nominals(nominals[found->second], index)) {
      if (trees.get_word(nominal.head).end > word.start) continue;
      item.answers.push_back(detail::make_answer(trees, nominal, word.start));
    }
    const Answer split = detail::make_split_answer(trees, nominals, entities[found->second], index);
    const auto is_empty = [](const Group& spans) { return spans.empty(); };
    if (!split.empty() && std::none_of(split.begin(), split.end(), is_empty)) item.answers.push_back(split);
    const bool refers = !nominals[found->second].empty() || !split.empty() || only_annotated;
    if (!item.answers.empty() || !refers) items.push_back(std::move(item));
  }
  return items;
}

/// Pronouns whose MISC column has `Antecedent=none`, or a mark like `Antecedent=3/4,10+12`. Each number counts words
/// back. Commas separate answers, `+` conjuncts, and `/` the words that may serve as a head. Throws `Error`.
inline std::vector<Item> collect_marked_items(const Document& document) {
  std::vector<Item> items;
  for (std::size_t index = 0; index < document.words.size(); ++index) {
    const Word& word = document.words[index];
    std::string_view mark = find_attribute(word.misc, "Antecedent");
    if (mark.empty()) continue;
    Item& item = items.emplace_back(Item{word.start, word.end, {}});
    if (mark == "none") continue;
    while (!mark.empty()) {
      Answer& answer = item.answers.emplace_back();
      std::string_view conjuncts = consume_field(mark, ',');
      do {
        answer.push_back(detail::parse_marked_group(document, index, consume_field(conjuncts, '+')));
      } while (!conjuncts.empty());
    }
  }
  return items;
}

/// A mention's bytes, and the words that count as its head: none if the file has neither trees nor `head` fields.
struct GoldMention {
  Span span;
  Group heads;
};

/// Each entity's mentions. A discontinuous mention counts as its first part. Throws `Error`.
inline std::vector<std::vector<GoldMention>> read_gold_clusters(const Document& document) {
  const detail::Trees trees(document);
  std::vector<std::vector<GoldMention>> clusters;
  for (const Entity& entity : read_entities(document)) {
    std::vector<GoldMention>& cluster = clusters.emplace_back();
    for (const Mention& mention : entity.mentions) {
      if (mention.is_continuation) continue;
      std::size_t head = mention.declared_head;
      if (head == Mention::no_head && !trees.is_empty()) head = find_mention_head(document, mention);
      cluster.push_back({{trees.get_word(mention.first).start, trees.get_word(mention.last).end},
                         head != Mention::no_head ? trees.collect_name_parts(head, mention) : Group()});
    }
  }
  return clusters;
}

/// Whether every head is in a group of some answer, and every group of that answer has a head.
inline bool is_correct(const std::vector<Span>& heads, const Item& item) {
  if (heads.empty()) return item.answers.empty();
  const auto any_match = [](const auto& list, auto test) { return std::any_of(list.begin(), list.end(), test); };
  const auto all_match = [](const auto& list, auto test) { return std::all_of(list.begin(), list.end(), test); };
  const auto is_in_group = [&](Span head, const Group& group) {
    return any_match(group, [&](Span word) { return head.start < word.end && word.start < head.end; });
  };
  return any_match(item.answers, [&](const Answer& answer) {
    return all_match(heads,
                     [&](Span head) {
                       return any_match(answer, [&](const Group& group) { return is_in_group(head, group); });
                     }) &&
           all_match(answer, [&](const Group& group) {
             return any_match(heads, [&](Span head) { return is_in_group(head, group); });
           });
  });
}

}  // namespace conllu
