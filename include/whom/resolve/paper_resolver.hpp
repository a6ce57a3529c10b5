// The two papers alone: tagged tokens or phrases go in, and no model is linked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/core/status.hpp"
#include "whom/coref/paper_answers.hpp"
#include "whom/models/workspace.hpp"
#include "whom/resolve/pull_loop.hpp"
#include "whom/syntax/chunker.hpp"
#include "whom/syntax/input.hpp"
#include "whom/syntax/rule_tagger.hpp"
#include "whom/syntax/sentence_buffer.hpp"

WHOM_BEGIN_NAMESPACE

/// Links relative pronouns and the forms of "they", and is driven as `Engine` is. Without a lexicon a noun's class
/// is entity or proper-name, so give tokens their `meaning` where you know it.
class PaperEngine {
 public:
  static constexpr std::size_t default_words = 96;  ///< The default capacity for a sentence's words.

  /// Borrows from 8 to 240 words, and as many phrases. A longer sentence is read in parts.
  PaperEngine(Slice<Workspace::Word> words, Workspace::Phrase* phrases) : buffer_(words, phrases) {}
  PaperEngine(const PaperEngine&) = delete;
  PaperEngine& operator=(const PaperEngine&) = delete;

  /// `ranked` is an invalid argument here. The methods start as `cases` and `first`.
  Status set_methods(Methods methods) {
    if (!methods.valid() || methods.relative == RelativeMethod::ranked || methods.plural == PluralMethod::ranked) {
      return Status::invalid_argument;
    }
    methods_ = methods;
    retrieve_ = detail::resolve::get_retrieval_function(methods.relative);
    return Status::ok;
  }
  Methods methods() const { return methods_; }
  /// The head word of the central focus, or empty to detect one.
  void set_focus(std::string_view head) {
    rules_.set_focus(head.empty() ? 0 : detail::text::make_token<detail::text::read_byte>(head).hash);
  }
  /// For `cases` and `cobweb`. Borrowed: a `FixedCaseBase`, or a memory's `paper_tree`. Without cases, the most recent
  /// phrase answers.
  void set_cases(const cobweb::View* base) { base_ = base; }

  /// Abandons the document. Settings stay.
  void reset() {
    buffer_.reset();
    rules_.reset();
    loop_.reset();
    open_ = finishing_ = false;
  }

  Status add(const TaggedToken& token) { return add_given(token); }
  Status add(const GivenPhrase& phrase) { return add_given(phrase); }
  Status end_sentence() {
    if (buffer_.is_complete()) return Status::unread_links;
    buffer_.close_sentence();
    return Status::ok;
  }
  void finish() { finishing_ = true; }

  /// The next link in the order of the text, or null until there is more input. Valid until `next` or `reset`.
  const Link* next() { return loop_.read_link(*this); }

  /// Adds the latest link's clause to `base`, with the phrases at these offsets as its antecedent, or none.
  /// Gives `no_pronoun` unless that link is a relative pronoun's, and `not_a_candidate` outside its clause.
  Status teach(cobweb::Tree& base, Slice<const std::uint64_t> antecedents) {
    if (!loop_.has_link() || !is_relative(loop_.get_link().form)) return Status::no_pronoun;
    if (antecedents.data() == nullptr && !antecedents.empty()) return Status::null_pointer;
    clause_.read_clause(get_sentence(), loop_.get_phrase_index());
    return clause_.set_antecedent(antecedents) ? detail::cases::add_case(base, clause_.get_case())
                                               : Status::not_a_candidate;
  }

 private:
  friend class detail::resolve::PullLoop;
  friend struct detail::SentenceAccess;

  template <class Given>
  Status add_given(const Given& given) {
    detail::syntax::Word word;
    const Status status =
        finishing_ ? Status::unread_links : detail::syntax::make_word<detail::text::read_byte>(given, word);
    return status == Status::ok ? buffer_.add_word(word) : status;
  }

  // The steps of the pull loop.
  static Form get_linked_form(const detail::syntax::Sentence& current, std::size_t index) {
    const Form form = current.phrases[index].form;
    return is_relative(form) || is_they(form) ? form : Form::open;
  }
  const detail::syntax::Sentence& get_sentence() const { return buffer_.get_sentence(); }
  bool is_finishing() const { return finishing_; }
  bool read_sentence() {
    if (open_) buffer_.release_sentence();
    if (finishing_) buffer_.close_sentence();
    open_ = buffer_.is_complete();
    if (!open_) return false;
    detail::syntax::Sentence& opened = buffer_.open_sentence();
    detail::syntax::tag_by_rules(opened);
    detail::syntax::chunk_sentence(opened);
    rules_.begin_sentence();
    return true;
  }
  void observe_phrase(const detail::syntax::Sentence& current, std::size_t index) {
    rules_.observe_phrase(current, index);
  }
  void resolve_pronoun(std::size_t index, Link& link) {
    if (is_they(link.form)) return detail::resolve::answer_by_rule(rules_, methods_.plural, link);
    detail::resolve::answer_relative(retrieve_, base_ != nullptr ? *base_ : no_cases_, get_sentence(), index, clause_,
                                     link);
  }
  static void accept_link(std::size_t /*index*/, const Link& /*link*/) {}  // The papers' methods keep no answers.

  detail::syntax::SentenceBuffer buffer_;
  detail::plurals::Rules rules_;
  detail::resolve::PullLoop loop_;
  detail::cases::Clause clause_;  // Kept off the stack.
  cobweb::View no_cases_;
  const cobweb::View* base_ = nullptr;
  Methods methods_ = {RelativeMethod::cases, PluralMethod::first};
  detail::resolve::Retrieve retrieve_ = detail::cases::retrieve_by_vote;
  bool open_ = false;
  bool finishing_ = false;
};

/// A paper engine with built-in storage for a sentence.
template <std::size_t Words>
class SizedPaperResolver : private detail::SentenceStorage<Words>, public PaperEngine {
 public:
  SizedPaperResolver() : PaperEngine(this->words, this->phrases) {}
};

using PaperResolver = SizedPaperResolver<PaperEngine::default_words>;

WHOM_END_NAMESPACE
