// Any sequence of C calls, in or out of order, gives what the same C++ calls give. Each line of input is one call:
// a letter that names it, then its argument.
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/c_objects.hpp"
#include "support/items.hpp"
#include "support/setup.hpp"
#include "whom.hpp"

namespace {

using fuzz::CObject;
using fuzz::require;
using std::size_t;
using std::string_view;
using whom::Status;
namespace cobweb = whom::cobweb;

/// Whether both calls succeeded.
bool require_same_status(whom_status from_c, Status from_cpp) {
  require(from_c == static_cast<whom_status>(from_cpp), "C gives the status that C++ gives");
  require(whom_describe(from_c) == string_view(whom::describe(from_cpp)), "and describes it alike");
  return from_c == WHOM_OK;
}
void require_ok(whom_status status) { require_same_status(status, Status::ok); }

void require_same_status(const whom_answer& from_c, const whom::Antecedents& from_cpp) {
  require(from_c.count == from_cpp.size(), "C gives as many phrases as C++");
  for (size_t index = 0; index < from_c.count; ++index) {
    require(fuzz::to_span(from_c.antecedents[index]) == fuzz::to_span(from_cpp[index]), "C gives the same phrases");
  }
}

void require_same_status(const whom_link* from_c, const whom::Link* from_cpp) {
  require((from_c == nullptr) == (from_cpp == nullptr), "C gives a link when C++ does");
  require(from_c == nullptr || fuzz::to_answer(*from_c) == fuzz::to_answer(*from_cpp), "C gives the same link");
  require(from_c == nullptr || from_c->entity == from_cpp->entity, "C gives the same entity");
}

unsigned get_digit(string_view argument, size_t offset) {
  return offset < argument.size() ? (static_cast<unsigned char>(argument[offset]) + 2U) % 10 : 0;
}
whom_text to_c_text(string_view text) { return {text.data(), text.size()}; }
whom_meaning to_c_meaning(whom::Meaning meaning) {
  return {static_cast<uint8_t>(meaning.semantic), static_cast<uint8_t>(meaning.gender),
          static_cast<uint8_t>(meaning.number)};
}

template <class Handle, class AddToken, class AddPhrase>
whom_status add_item(const Handle& handle, const fuzz::Item& item, AddToken add_token, AddPhrase add_phrase) {
  const auto& [token, phrase] = item;
  const whom_meaning meaning = to_c_meaning(token.meaning);
  const whom_token c_token{to_c_text(token.text), to_c_text(token.tag), token.start, token.end, meaning,
                           token.starts_paragraph};
  const whom_phrase c_phrase{
      to_c_text(phrase.head),           phrase.start, phrase.end, phrase.head_start, phrase.head_end, meaning,
      static_cast<uint8_t>(phrase.kind)};
  return item.is_token() ? add_token(handle, &c_token) : add_phrase(handle, &c_phrase);
}

class ResolverCalls {
 public:
  explicit ResolverCalls(const fuzz::Setup& setup)
      : cpp_(setup), c_(fuzz::make_c_resolver(setup.words, setup.entities)) {
    set_methods(static_cast<unsigned>(setup.methods.relative), static_cast<unsigned>(setup.methods.plural));
    require_ok(whom_set_focus(c_, setup.focus.data(), setup.focus.size()));
    require_ok(whom_set_vocabulary(c_, c_vocabulary_));
    get_engine().set_vocabulary(&vocabulary_);
    use_memory(true);
  }

  void run_call(char name, string_view argument) {
    switch (name) {
      case 'R':
        require_same_status(whom_resolve(c_, argument.data(), argument.size()),
                            get_engine().resolve(argument).status());
        break;
      case 'F':
        require_same_status(whom_feed(c_, argument.data(), argument.size()), get_engine().feed(argument));
        break;
      case 'A': add_items(argument); break;
      case 'E': require_same_status(whom_end_sentence(c_), get_engine().end_sentence()); break;
      case 'Z': require_ok(whom_finish(c_)), get_engine().finish(); break;
      case 'X': require_ok(whom_reset(c_)), get_engine().reset(); break;
      case 'N': compare_next_link(); break;
      case 'D': drain_links(); break;
      case 'O': set_methods(get_digit(argument, 0) % 4, get_digit(argument, 1) % 4); break;
      case 'K': set_markup(get_digit(argument, 0) % 5); break;
      case 'L': set_reach(get_digit(argument, 0) % 3); break;
      case 'P': set_pronouns(get_digit(argument, 0) % 3); break;
      case 'V': add_word(fuzz::Item(argument, 0)); break;
      case 'U': use_memory(get_digit(argument, 0) != 0); break;
      case 'Q': compare_explanations(get_digit(argument, 0)); break;
      case 'C': correct_link(argument); break;
      case 'T': teach_text(argument); break;
      case 'M':
        require_same_status(whom_memory_remove(c_memory_, get_digit(argument, 0)),
                            memory_.remove(get_digit(argument, 0)));
        break;
      case 'S': save_and_load(); break;
      case 'W': compare_rewrites(argument); break;
      case 'H': rewrite_chunks(argument); break;
      case 'G': compare_entities(argument); break;
      default: break;
    }
    std::uint64_t settled = 0;
    require(whom_settled(c_, &settled) == WHOM_OK && settled == get_engine().settled(), "C has settled as much");
  }

 private:
  static constexpr size_t capacity = 4;

  whom::Engine& get_engine() { return cpp_.engine; }

  void set_methods(unsigned relative, unsigned plural) {
    constexpr int relatives[] = {WHOM_RANKED, WHOM_CASES, WHOM_RECENT, WHOM_COBWEB};
    constexpr int plurals[] = {WHOM_RANKED, WHOM_FIRST, WHOM_NEAREST, WHOM_FOCUS};
    require_same_status(whom_set_option(c_, WHOM_OPTION_PLURAL, WHOM_CASES), Status::invalid_argument);
    require_ok(whom_set_option(c_, WHOM_OPTION_RELATIVE, relatives[relative]));
    require_same_status(whom_set_option(c_, WHOM_OPTION_PLURAL, plurals[plural]),
                        get_engine().set_methods(
                            {static_cast<whom::RelativeMethod>(relative), static_cast<whom::PluralMethod>(plural)}));
  }

  void set_markup(unsigned markup) {
    require_same_status(whom_set_option(c_, WHOM_OPTION_MARKUP, static_cast<int>(markup)),
                        get_engine().set_markup(static_cast<whom::Markup>(markup)));
  }

  void set_reach(unsigned lesson_reach) {
    require_same_status(whom_set_option(c_, WHOM_OPTION_REACH, static_cast<int>(lesson_reach)),
                        get_engine().set_lesson_reach(static_cast<whom::LessonReach>(lesson_reach)));
  }

  void set_pronouns(unsigned pronouns) {
    require_same_status(whom_set_option(c_, WHOM_OPTION_PRONOUNS, static_cast<int>(pronouns)),
                        get_engine().set_pronouns(static_cast<whom::Pronouns>(pronouns)));
  }

  void use_memory(bool used) {
    require_ok(whom_set_memory(c_, used ? static_cast<whom_memory*>(c_memory_) : nullptr));
    get_engine().set_memory(used ? &memory_ : nullptr);
  }

  void add_items(string_view items) {
    while (!items.empty()) {
      const fuzz::Item item(fuzz::consume_field(items, ' '), offset_);
      if (require_same_status(add_item(c_, item, whom_add_token, whom_add_phrase), item.add_to(get_engine())))
        offset_ = item.token.end;
    }
  }

  void add_word(const fuzz::Item& item) {
    const string_view word = item.token.text;
    require_same_status(whom_vocabulary_add(c_vocabulary_, word.data(), word.size(), to_c_meaning(item.token.meaning)),
                        vocabulary_.add(word, item.token.meaning));
  }

  bool compare_next_link() {
    require_ok(whom_next(c_, &c_link_));
    require_same_status(c_link_, link_ = get_engine().next());
    if (link_ != nullptr) fuzz::check_phrases(link_->antecedents, link_->pronoun);
    return link_ != nullptr;
  }

  void drain_links() {
    while (compare_next_link()) compare_explanations(0);
  }

  void compare_explanations(size_t index) {
    whom_answer answer;
    whom::Candidate candidate;
    if (require_same_status(whom_candidate(c_, index, &answer), get_engine().candidate(index, candidate))) {
      require_same_status(answer, candidate.antecedents);
    }
    whom_explanation c_found;
    whom::Explanation found;
    if (!require_same_status(whom_explain(c_, &c_found), get_engine().explain(found))) return;
    require_same_status(c_found.adapted, found.adapted);
    require_same_status(c_found.first, found.first);
    require_same_status(c_found.nearest, found.nearest);
    require_same_status(c_found.focus, found.focus);
    whom_text name, built, retrieved;
    require_ok(whom_explain_attribute(c_, index, &name, &built, &retrieved));
    require(string_view(name.data, name.size) == found.legend.name(index), "C names an attribute alike");
  }

  /// Each digit picks a recent phrase.
  void correct_link(string_view picks) {
    std::vector<std::uint64_t> offsets;
    for (size_t offset = 0; offset < picks.size() && offset < 40; ++offset) {
      whom_span c_phrase{};
      whom::Extent phrase;
      const size_t back = get_digit(picks, offset);
      require_same_status(whom_recent_phrase(c_, back, &c_phrase), get_engine().recent_phrase(back, phrase));
      require(fuzz::to_span(c_phrase) == fuzz::to_span(phrase), "C offers the same phrase");
      offsets.push_back(phrase.head_start());
    }
    require_same_status(whom_expect(c_, offsets.data(), offsets.size()),
                        get_engine().expect({offsets.data(), offsets.size()}));
    const auto before = save_memory();
    if (require_same_status(whom_correct(c_, c_memory_, offsets.data(), offsets.size(), picks.data(), picks.size()),
                            get_engine().teach(memory_, {offsets.data(), offsets.size()}, picks))) {
      require_same_status(c_link_, link_);
    } else {
      require(save_memory() == before, "a failed call changes nothing");
    }
  }

  /// The pronoun, mention or quotation follows a caret, and each antecedent an asterisk.
  void teach_text(string_view text) {
    std::vector<std::uint64_t> offsets;
    for (size_t offset = text.find('*'); offset != string_view::npos; offset = text.find('*', offset + 1))
      offsets.push_back(offset + 1);
    const std::uint64_t pronoun = text.find('^') + 1;
    require_same_status(whom_teach(c_, c_memory_, text.data(), text.size(), pronoun, offsets.data(), offsets.size(),
                                   text.data(), text.size()),
                        get_engine().teach(memory_, text, pronoun, {offsets.data(), offsets.size()}, text));
  }

  std::vector<unsigned char> save_memory() const { return fuzz::save_c_object(c_memory_, whom_memory_save); }

  void save_and_load() {
    std::vector<unsigned char> bytes(memory_.saved_size());
    require(memory_.save(bytes.data(), bytes.size()) == Status::ok && bytes == save_memory(), "C saves the same bytes");
    const CObject<const whom_memory> opened(whom_memory_size(1) - whom::CaseMemory::bytes_needed(1),
                                            [&](void* buffer, size_t size, const whom_memory** made) {
                                              return whom_memory_open(buffer, size, bytes.data(), bytes.size(), made);
                                            });
    require(fuzz::save_c_object(fuzz::make_c_memory(capacity + 1, opened), whom_memory_save) == bytes,
            "a copy saves the same");
    require_same_status(whom_memory_load(c_memory_, bytes.data(), bytes.size()),
                        memory_.load(bytes.data(), bytes.size()));
    require(save_memory() == bytes && whom_memory_count(opened) == memory_.size(), "save, load, save is identical");
    uint8_t form = 0;
    whom_text note{};
    whom::Lesson lesson;
    require_same_status(whom_memory_lesson(opened, 0, &form, &note), memory_.lesson(0, lesson));
    require(string_view(note.data, note.size) == lesson.note, "C reads the same note");
  }

  void compare_rewrites(string_view text) {
    std::string expected, whole, chunks;
    require_same_status(whom_rewrite(c_, text.data(), text.size(), 0, fuzz::append_to_string, &whole),
                        whom::rewrite(get_engine(), text, [&](string_view part) { expected += part; }, {0}));
    std::vector<char> buffer(text.size());
    size_t needed = 0;
    require_same_status(whom_rewrite_to_buffer(c_, text.data(), text.size(), 0, buffer.data(), buffer.size(), &needed),
                        expected.size() <= buffer.size() ? Status::ok : Status::short_buffer);
    const auto rewriter = fuzz::make_c_rewriter(c_, 0);
    for (const char& byte : text) require_ok(whom_rewriter_feed(rewriter, &byte, 1, fuzz::append_to_string, &chunks));
    require_ok(whom_rewriter_finish(rewriter, fuzz::append_to_string, &chunks));
    require(whole == expected && chunks == expected && needed == expected.size(), "C rewrites alike");
  }

  /// The chunks are the text's two overlapping ends.
  void rewrite_chunks(string_view text) {
    const size_t third = text.size() / 3;
    whom_chunk c_chunks[] = {{0, 2 * third, 0}, {third, text.size(), 0}};
    whom::Chunk chunks[] = {{0, 2 * third}, {third, text.size()}};
    std::vector<std::string> from_c(2), expected(2);
    const whom_chunk_sink append_part = [](void* texts, size_t chunk, const char* output, size_t size) {
      fuzz::append_to_string(static_cast<std::string*>(texts) + chunk, output, size);
    };
    require_same_status(whom_rewrite_chunks(c_, text.data(), text.size(), c_chunks, 2, 0, append_part, from_c.data()),
                        whom::rewrite_chunks(get_engine(), text, chunks,
                                             [&](size_t chunk, string_view part) { expected[chunk] += part; }, {0}));
    require(from_c == expected, "C rewrites chunks alike");
  }

  /// From here on, both resolvers track entities.
  void compare_entities(string_view text) {
    if (!c_tracker_) c_tracker_.emplace(fuzz::make_c_tracker(c_, whom::EntityTracker::min_capacity, nullptr));
    std::string records, merges;
    fuzz::Answers links;
    require_ok(whom_reset(c_));
    require_ok(whom_tracker_set_sink(*c_tracker_, fuzz::append_to_string, &records));
    require_ok(whom_tracker_set_merge_sink(*c_tracker_, fuzz::append_to_string, &merges));
    require_ok(whom_resolve(c_, text.data(), text.size()));
    fuzz::drain_links(c_, links);
    require_ok(whom_tracker_set_sink(*c_tracker_, nullptr, nullptr));
    require_ok(whom_tracker_set_merge_sink(*c_tracker_, nullptr, nullptr));
    const auto gathered = fuzz::make_c_entities(records);

    std::vector<whom::Mention> mentions;
    std::vector<whom::Quote> quotes;
    const auto add_mention = [&](const whom::Mention& mention) { mentions.push_back(mention); };
    const auto add_quote = [&](const whom::Quote& quote) { quotes.push_back(quote); };
    require_same_status(WHOM_OK, whom::find_mentions(get_engine(), tracker_, text, add_mention, add_quote));
    std::string expected_merges;
    for (const whom::Mention& mention : mentions) {
      const whom_merge merge = {mention.merged_entity, mention.entity};
      if (mention.kind == whom::MentionKind::merge)
        expected_merges.append(reinterpret_cast<const char*>(&merge), sizeof merge);
    }
    require(merges == expected_merges, "C reports the same merges");
    std::vector<whom::Entity> entities(whom::entity_room({mentions.data(), mentions.size()}));
    size_t count = 0;
    require_same_status(
        WHOM_OK, whom::gather_entities({mentions.data(), mentions.size()}, {entities.data(), entities.size()}, count,
                                       {quotes.data(), quotes.size()}));
    whom_entity entity;
    for (size_t rank = 0; rank < count; ++rank) {
      require_ok(whom_entity_at(gathered, rank, &entity));
      require(entity.id == entities[rank].id && entity.mentions == entities[rank].mentions.size(), "C gathers alike");
    }
    require_same_status(whom_entity_at(gathered, count, &entity), Status::not_found);
    whom_quote quote;
    for (size_t index = 0; index < quotes.size(); ++index) {
      require_ok(whom_entities_get_quote(gathered, index, &quote));
      const whom::Quote& expected = quotes[index];
      require(quote.start == expected.start && quote.end == expected.end && quote.speaker == expected.speaker &&
                  quote.confidence == expected.confidence,
              "C gives the same quotations");
    }
    require_same_status(whom_entities_get_quote(gathered, quotes.size(), &quote), Status::not_found);
  }

  whom::SizedEntityTracker<whom::EntityTracker::min_capacity> tracker_;
  std::optional<CObject<whom_tracker>> c_tracker_;
  fuzz::HeapResolver cpp_;
  whom::SizedVocabulary<capacity> vocabulary_;
  whom::FixedCaseMemory<capacity> memory_;
  const whom::Link* link_ = nullptr;
  CObject<whom_resolver> c_;
  CObject<whom_vocabulary> c_vocabulary_ = fuzz::make_c_vocabulary(capacity);
  CObject<whom_memory> c_memory_ = fuzz::make_c_memory(capacity);
  const whom_link* c_link_ = nullptr;
  std::uint64_t offset_ = 0;
};

class PaperCalls {
 public:
  PaperCalls() {
    require_ok(whom_papers_set_cases(c_, c_base_));
    engine_.set_cases(&base_);
  }

  void run_call(char name, string_view argument) {
    const whom_link* link = nullptr;
    const std::uint64_t offset = get_digit(argument, 0);
    switch (name) {
      case 'A': add_items(argument); break;
      case 'E': require_same_status(whom_papers_end_sentence(c_), engine_.end_sentence()); break;
      case 'Z': require_ok(whom_papers_finish(c_)), engine_.finish(); break;
      case 'X': require_ok(whom_papers_reset(c_)), engine_.reset(), offset_ = 0; break;
      case 'N': require_ok(whom_papers_next(c_, &link)), require_same_status(link, engine_.next()); break;
      case 'C':
        require_same_status(whom_papers_teach(c_, c_base_, &offset, 1), engine_.teach(base_, {&offset, 1}));
        break;
      case 'O': set_focus(argument); break;
      default: break;
    }
  }

 private:
  static cobweb::Schema get_schema() {
    const uint16_t* values = nullptr;
    size_t attributes = 0;
    require_ok(whom_papers_schema(&values, &attributes));
    return {values, attributes};
  }

  void add_items(string_view items) {
    while (!items.empty()) {
      const fuzz::Item item(fuzz::consume_field(items, ' '), offset_);
      const whom_status status = add_item(c_, item, whom_papers_add_token, whom_papers_add_phrase);
      if (require_same_status(status, item.add_to(engine_))) offset_ = item.token.end;
    }
  }

  void set_focus(string_view word) {
    require_same_status(whom_papers_set_option(c_, WHOM_OPTION_PLURAL, WHOM_FOCUS),
                        engine_.set_methods({whom::RelativeMethod::cases, whom::PluralMethod::focus}));
    require_ok(whom_papers_set_focus(c_, word.data(), word.size()));
    engine_.set_focus(word);
  }

  whom::PaperResolver engine_;
  whom::FixedCaseBase<3> base_;
  CObject<whom_papers> c_ = fuzz::make_c_papers();
  CObject<whom_tree> c_base_ = fuzz::make_c_tree(get_schema(), 3);
  std::uint64_t offset_ = 0;
};

class TreeCalls {
 public:
  void run_call(char name, string_view argument) {
    cobweb::Value row[attributes];
    for (size_t offset = 0; offset < attributes; ++offset) {
      row[offset] = get_digit(argument, offset) == 9 ? cobweb::missing
                                                     : static_cast<cobweb::Value>(get_digit(argument, offset) % 4);
    }
    const std::uint32_t number = argument.empty() ? 0 : static_cast<unsigned char>(argument.back());
    const std::uint32_t id = number % 2 == 0 ? found_.id() : number / 2;
    const whom_generality limit{number % 3, number % 4};
    whom_concept c_found{};
    whom_prediction c_predicted{};
    cobweb::Prediction predicted;
    bool has_concept = false;
    switch (name) {
      case 'i':
        has_concept = require_same_status(whom_tree_insert(c_, row, attributes, number, 0, &c_found),
                                          tree_.insert(row, number, &found_));
        break;
      case 'g':
        has_concept = require_same_status(whom_tree_insert(c_, row, attributes, number, 1, &c_found),
                                          tree_.insert_forgetting(row, number, &found_));
        break;
      case 'r':
        has_concept = require_same_status(whom_tree_retrieve(c_, row, attributes, &limit, &c_found),
                                          tree_.retrieve(row, found_, {limit.min_cases, limit.max_depth}));
        break;
      case 'f':
        has_concept = require_same_status(whom_tree_find(c_, row, attributes, &c_found), tree_.find(row, found_));
        break;
      case 'p':
        require_same_status(whom_tree_predict(c_, row, attributes, number % 4, nullptr, &c_predicted),
                            tree_.predict(row, number % 4, predicted));
        break;
      case 'm': require_same_status(whom_tree_remove(c_, id), tree_.remove(tree_.concept_at(id))); break;
      case 't':
        require_same_status(whom_tree_set_tag(c_, id, number), tree_.set_tag(tree_.concept_at(id), number));
        break;
      case 'c': compare_concept(id, row[0]); break;
      case 's': save_and_draw(); break;
      default: break;
    }
    require(!has_concept || (c_found.id == found_.id() && c_found.tag == found_.tag()), "C finds the same concept");
    require(c_predicted.count == predicted.count && c_predicted.known == predicted.known, "C predicts alike");
  }

 private:
  static constexpr size_t attributes = 3;
  static constexpr cobweb::Value schema[attributes] = {4, 3, 4};

  void compare_concept(std::uint32_t id, cobweb::Value value) const {
    const cobweb::Concept node = id == 0 ? tree_.root() : tree_.concept_at(id);
    const Status expected = node ? Status::ok : Status::not_found;
    whom_concept found{};
    whom_prediction most_frequent{};
    std::uint32_t count = 0;
    require_same_status(whom_tree_concept(c_, id, &found), expected);
    require_same_status(whom_tree_commonest(c_, id, 1, &most_frequent), expected);
    require_same_status(whom_tree_count(c_, id, 0, value, &count), expected);
    require(found.cases == node.cases() && found.parent == node.parent().id() &&
                most_frequent.count == node.predict(1).count && count == node.count(0, value),
            "C sees the same concept");
  }

  void save_and_draw() {
    const auto bytes = cobweb_test::save_tree(tree_);
    require(fuzz::save_c_object(c_, whom_tree_save) == bytes, "C saves the same bytes");
    require_same_status(whom_tree_load(c_, bytes.data(), bytes.size()), tree_.load(bytes.data(), bytes.size()));
    alignas(WHOM_ALIGNMENT) unsigned char buffer[WHOM_VIEW_SIZE];
    const whom_tree* opened = nullptr;
    require_ok(whom_tree_open(buffer, sizeof buffer, bytes.data(), bytes.size(), &opened));
    require(whom_tree_values(opened, 1) == schema[1], "an opened tree has its schema");
    std::string graph, expected;
    require_ok(whom_tree_draw(c_, nullptr, nullptr, fuzz::append_to_string, &graph));
    cobweb::write_graphviz(tree_, [&](string_view part) { expected += part; });
    require(graph == expected, "C draws the same graph");
  }

  cobweb::FixedTree<schema, 5> tree_;
  cobweb::Concept found_;
  CObject<whom_tree> c_ = fuzz::make_c_tree(schema, 5);
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  fuzz::RandomGenerator rng(data, size);
  ResolverCalls resolver{fuzz::Setup(rng)};
  PaperCalls papers;
  TreeCalls tree;
  for (string_view script = fuzz::to_text(data, size); !script.empty();) {
    const string_view line = fuzz::consume_field(script, '\n');
    if (line.empty()) continue;
    resolver.run_call(line[0], line.substr(1));
    papers.run_call(line[0], line.substr(1));
    tree.run_call(line[0], line.substr(1));
  }
  return 0;
}
