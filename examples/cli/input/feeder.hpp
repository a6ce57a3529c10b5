// Feeds a passage to the engine, and passes the links to a callback.
#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <string_view>
#include <system_error>
#include <utility>

#include "../linking_thread.hpp"
#include "documents.hpp"
#include "file.hpp"
#include "whom/resolve/resolver.hpp"
#include "whom/resolve/sentence_reader.hpp"

namespace cli {

using OnLink = std::function<void(const whom::Link&)>;

class Feeder : public Listener {
 public:
  /// `bounded_passage`, unless null, is the growing passage, which is then kept to a fixed size.
  Feeder(whom::Engine& engine, OnLink on_link, Passage* bounded_passage = nullptr)
      : engine_(&engine), on_link_(std::move(on_link)), bounded_passage_(bounded_passage) {}

  /// Lets a small model process a long text in batches, which is faster. `vocabulary` is the engine's. `on_thread`
  /// links them on another thread, so `on_link` is called later, and must not use the engine.
  void allow_batches(const whom::Vocabulary* vocabulary, bool on_thread) {
    may_batch_ = !engine_->model().is_large();
    vocabulary_ = vocabulary;
    on_thread_ = on_thread;
  }

  void set_document_end_callback(std::function<void()> callback) { on_document_end_ = std::move(callback); }

  void on_text(std::string_view chunk) override {
    if (std::exchange(may_batch_, false) && chunk.size() >= InputFile::chunk_bytes) start_batches();
    check_engine_status(reader_ ? reader_->feed(chunk) : engine_->feed(chunk));
    reader_ ? read_batches() : emit_links();
  }

  /// Emits every link that a single thread would have by now.
  void flush_links() {
    while (thread_ && thread_->count_pending_jobs() > 0) emit_links(thread_->collect_job());
  }

  void on_token(std::string_view word, const Token& token) override {
    if (token.number == 1) {
      check_engine_status(engine_->end_sentence());
      emit_links();
    }
    const std::string_view tag = whom::name_of(token.tag);
    check_engine_status(
        engine_->add(whom::TaggedToken{word, tag, token.start, token.end(), {}, token.starts_paragraph}));
    emit_links();
  }

  void on_document_end() override {
    if (reader_) {
      reader_->finish();
      read_batches();
      flush_links();
    }
    engine_->finish();
    emit_links();
    if (on_document_end_) on_document_end_();
  }

  /// A document that is already whole.
  void replay_passage(const Passage& passage) {
    const whom::Excerpt text = passage.get_excerpt();
    if (!passage.is_tokenised()) on_text(text.bytes);
    for (const Token& token : passage.get_tokens()) on_token(text.between(token.start, token.end()), token);
    on_document_end();
  }

 private:
  void start_batches() {
    reader_ = std::make_unique<whom::SentenceReader>(engine_->model());
    reader_->set_vocabulary(vocabulary_);
    check_engine_status(reader_->set_markup(engine_->markup()));
    try {
      if (on_thread_) thread_ = std::make_unique<LinkingThread>([this](LinkingThread::Job& job) { link_batch(job); });
    } catch (const std::system_error&) {
      // This thread does the same work.
    }
    if (!thread_) batch_ = std::make_unique<whom::SentenceBatch>();
  }

  void read_batches() {
    while (thread_ ? read_for_thread() : read_and_link()) continue;
  }

  /// This and the next return whether the text so far may have more.
  bool read_and_link() {
    const bool more = reader_->read(*batch_);
    check_engine_status(engine_->add(*batch_));
    emit_links();
    return more;
  }

  bool read_for_thread() {
    if (thread_->is_full()) emit_links(thread_->collect_job());
    const bool more = reader_->read(thread_->get_next_batch());
    thread_->submit_job();
    return more;
  }

  /// Runs on the other thread.
  void link_batch(LinkingThread::Job& job) const {
    job.links.clear();
    try {
      check_engine_status(engine_->add(job.batch));
      while (const whom::Link* found = engine_->next()) job.links.add_link(*found);
      job.lowest_pending_offset = engine_->settled();
    } catch (...) {
      job.error = std::current_exception();
      engine_->reset();
    }
  }

  static void check_engine_status(whom::Status status) {
    if (status != whom::Status::ok) check_status(status, "the engine refused its input");
  }

  void emit_links() {
    while (const whom::Link* link = engine_->next()) on_link_(*link);
    if (bounded_passage_ != nullptr) bounded_passage_->discard_before(engine_->settled());
  }

  void emit_links(const LinkingThread::Job& job) {
    for (const whom::Link& link : job.links) on_link_(link);
    if (job.error) std::rethrow_exception(job.error);
    if (bounded_passage_ != nullptr) bounded_passage_->discard_before(job.lowest_pending_offset);
  }

  whom::Engine* engine_;
  OnLink on_link_;
  std::function<void()> on_document_end_;
  Passage* bounded_passage_;
  bool may_batch_ = false;
  bool on_thread_ = false;
  const whom::Vocabulary* vocabulary_ = nullptr;
  std::unique_ptr<whom::SentenceReader> reader_;
  std::unique_ptr<whom::SentenceBatch> batch_;
  std::unique_ptr<LinkingThread> thread_;
};

/// Reads whole documents, and calls `on_document` with each.
class Collector : public Listener {
 public:
  Collector(Passage& passage, std::function<void()> on_document)
      : passage_(&passage), on_document_(std::move(on_document)) {}

  void on_block(const conllu::Block& block) override {
    for (const conllu::Row& row : block.rows) passage_->lines.append(row.line).push_back('\n');
    passage_->lines.push_back('\n');
  }
  void on_document_end() override { on_document_(); }

 private:
  Passage* passage_;
  std::function<void()> on_document_;
};

}  // namespace cli
