// Lists the edits that `rewrite` makes, for a caller who applies or reviews them.
#pragma once

#include <cstdint>

#include "whom/rewrite/mention_editor.hpp"

WHOM_BEGIN_NAMESPACE

/// One change to the text, with the link that caused it.
struct Edit {
  Replacement replacement;  ///< A name in brackets is a replacement of the word before it.
  /// Its `pronoun` is the mention, which with a scope and a tracker may be a name or a description. Its antecedent is
  /// then the latest use of the full name, if that is within `max_reach`.
  Link link;
};

class Editor {
 public:
  explicit Editor(RewriteOptions options = {}) : options_(options), mentions_(options) {}

  /// Whether it edits names and descriptions as well as pronouns.
  static bool gives_full_names(const Engine& engine, RewriteOptions options) {
    return options.scope != RewriteScope::all && detail::rewrite::has_tracker(engine);
  }

  /// Call it before each document but the first.
  void reset() {
    mentions_.reset();
    edited_end_ = 0;
  }

  /// Call it instead of `Engine::next`, after each input. It calls `sink(const Edit&)` with each edit that is final, in
  /// the order of the text. `document` is as for `Replacer::replace`.
  template <class Sink>
  void read_edits(Engine& engine, const Excerpt& document, Sink&& sink) {
    if (gives_full_names(engine, options_)) return read_mention_edits(engine, document, sink);
    Replacement replacement;
    while (const Link* link = engine.next()) {
      if (mentions_.get_replacer().replace(engine, *link, document, replacement)) sink(Edit{replacement, *link});
    }
  }

  /// Every edit still to come starts at or after this offset.
  std::uint64_t get_settled_offset(const Engine& engine) const { return mentions_.get_settled_offset(engine); }

 private:
  template <class Sink>
  void read_mention_edits(Engine& engine, const Excerpt& document, Sink& sink) {
    mentions_.read_mentions(engine, document, [&](const detail::rewrite::ResolvedMention& mention) {
      if (mention.edit.text.empty() || mention.edit.start < edited_end_) return mention.is_full_name;
      if (!mention.needs_name_since(mention.scope_start) || mention.later_name_end != detail::rewrite::no_offset)
        return false;
      Edit edit = {mention.edit, {}};
      edit.link.pronoun = mention.edited_words;
      edit.link.form = mention.form;
      edit.link.confidence = mention.edit.confidence;
      edit.link.entity = mention.entity;
      if (mention.antecedent.length != 0) edit.link.antecedents.add(mention.antecedent);
      if (mention.link != nullptr) edit.link = *mention.link;
      edited_end_ = mention.edit.end;
      sink(edit);
      return true;
    });
  }

  RewriteOptions options_;
  detail::rewrite::MentionEditor mentions_;
  std::uint64_t edited_end_ = 0;
};

WHOM_END_NAMESPACE
