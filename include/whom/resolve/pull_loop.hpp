// The loop behind `Engine::next`: it iterates over the phrases of each sentence, and stops at each pronoun.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/link.hpp"
#include "whom/syntax/sentence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::resolve {

class PullLoop {
 public:
  void reset() {
    phrase_ = 0;
    has_link_ = false;
  }

  /// Whether a link has been returned to the caller. Until the next is requested, it can be explained and corrected.
  bool has_link() const { return has_link_; }
  Link& get_link() { return link_; }
  const Link& get_link() const { return link_; }
  /// The index of the link's pronoun among the phrases of its sentence.
  std::size_t get_phrase_index() const { return phrase_; }

  /// The next link, or null when the engine needs more input.
  template <class AnyEngine>
  const Link* read_link(AnyEngine& engine) {
    if (has_link_) engine.accept_link(phrase_++, link_);
    has_link_ = false;
    do {
      const syntax::Sentence& sentence = engine.get_sentence();
      for (; phrase_ < sentence.phrases.size(); ++phrase_) {
        if (const Form form = engine.get_linked_form(sentence, phrase_); is_pronoun(form)) {
          start_link(sentence, form);
          engine.resolve_pronoun(phrase_, link_);
          has_link_ = true;
          return &link_;
        }
        engine.observe_phrase(sentence, phrase_);
      }
      phrase_ = 0;
    } while (engine.read_sentence());
    if (engine.is_finishing()) engine.reset();
    return nullptr;
  }

 private:
  void start_link(const syntax::Sentence& sentence, Form form) {
    const syntax::Word& word = sentence.words[sentence.phrases[phrase_].head];
    link_.pronoun = word.extent;
    link_.form = form;
    link_.possessive = word.tag == Tag::prp_possessive || word.tag == Tag::wp_possessive;
  }

  Link link_;
  std::size_t phrase_ = 0;
  bool has_link_ = false;
};

}  // namespace detail::resolve

namespace detail {

/// For the library's later stages: the sentence of an engine's latest link, and its pronoun's index among the phrases.
struct SentenceAccess {
  template <class AnyEngine>
  static const syntax::Sentence& get_sentence(const AnyEngine& engine) {
    return engine.get_sentence();
  }
  template <class AnyEngine>
  static std::size_t get_pronoun_phrase(const AnyEngine& engine) {
    return engine.loop_.get_phrase_index();
  }
};

}  // namespace detail
WHOM_END_NAMESPACE
