#include "annotated.hpp"

#include <algorithm>

#include "input/file.hpp"
#include "input/treebank.hpp"
#include "whom/syntax/pronoun_form.hpp"

namespace cli {
namespace {

/// The pronouns that the trees say refer to nothing, as in "it rains".
std::vector<conllu::Item> collect_expletive_items(const conllu::Document& document) {
  std::vector<conllu::Item> items;
  for (const conllu::Word& word : document.words) {
    if (word.relation == "expl" && whom::pronoun_form(word.form) == whom::Form::it)
      items.push_back({word.start, word.end, {}});
  }
  return items;
}

std::vector<conllu::Item> collect_items(const conllu::Document& document, Coverage coverage) {
  std::vector<conllu::Item> items = conllu::collect_marked_items(document);
  const auto append_items = [&items](std::vector<conllu::Item> more) {
    std::move(more.begin(), more.end(), std::back_inserter(items));
  };
  std::vector<conllu::Item> personal = conllu::collect_personal_items(document, coverage != Coverage::full);
  const bool has_coreference = !personal.empty();
  append_items(std::move(personal));
  if (coverage == Coverage::unknown && has_coreference) append_items(collect_expletive_items(document));
  // Without enhanced dependencies, every relative pronoun would seem to have no antecedent.
  if (document.words.front().enhanced != "_") append_items(conllu::collect_relative_items(document));
  // A mark comes first, so it overrules the other annotation.
  std::stable_sort(items.begin(), items.end(),
                   [](const auto& left, const auto& right) { return left.start < right.start; });
  const auto have_same_start = [](const auto& left, const auto& right) { return left.start == right.start; };
  items.erase(std::unique(items.begin(), items.end(), have_same_start), items.end());
  return items;
}

void add_tokens(const conllu::Document& document, Passage& passage) {
  Token token;
  for (const conllu::Word& word : document.words) {
    const bool spaced = word.start > token.file_start + token.file_length;
    token.tag = make_given_tag(word.form, word.upos, word.xpos, word.feats, document.file_name, word.line);
    token.file_start = word.start;
    token.file_length = static_cast<std::uint16_t>(word.end - word.start);
    token.number = static_cast<std::uint32_t>(word.number);
    token.starts_paragraph = word.starts_paragraph;
    passage.add_token(word.form, spaced, token);
  }
}

}  // namespace

const conllu::Item* AnnotatedDocument::find_item(const whom::Link& link) const {
  const std::uint64_t start = passage.get_file_start(link.pronoun.start);
  const auto found =
      std::partition_point(items.begin(), items.end(), [start](const auto& item) { return item.start < start; });
  return found != items.end() && found->start == start ? &*found : nullptr;
}

bool AnnotatedDocument::is_correct(const whom::Antecedents& antecedents, const conllu::Item& item) const {
  std::vector<conllu::Span> heads;
  for (const whom::Extent& phrase : antecedents) {
    heads.push_back({static_cast<std::size_t>(passage.get_file_start(phrase.head_start())),
                     static_cast<std::size_t>(passage.get_file_end(phrase.head_end()))});
  }
  return conllu::is_correct(heads, item);
}

void read_annotated(const std::string& name, const Options& options,
                    const std::function<void(const AnnotatedDocument&)>& on_document) {
  if (options.input == InputKind::tagged) throw UsageError("annotation must be CoNLL-U or CoNLL-2012, not tagged text");
  const bool is_conll2012 = options.get_input_kind(name) == InputKind::conll2012;
  Options file_options;
  file_options.encoding = options.encoding;
  file_options.input = is_conll2012 ? InputKind::conll2012 : InputKind::conllu;
  InputFile file(name, file_options);
  conllu::DocumentReader<SourceBlocks<InputFile>> reader(file, name, *file_options.input);
  AnnotatedDocument annotated;
  annotated.passage.file = name;
  bool found = false;
  for (conllu::Document document; reader.read_document(document);) {
    annotated.items = collect_items(document, options.coverage);
    annotated.clusters = conllu::read_gold_clusters(document);
    found = found || !annotated.items.empty() || !annotated.clusters.empty();
    annotated.passage.clear();
    is_conll2012 || options.input == InputKind::conllu ? add_tokens(document, annotated.passage)
                                                       : annotated.passage.add_text(document.text);
    annotated.text.swap(document.text);
    on_document(annotated);
  }
  if (!found) throw CommandError(name + ": no pronoun is annotated with Entity=, Antecedent= or enhanced dependencies");
}

}  // namespace cli
