// Writes the links of one file as JSON lines, and accounts for the entities that are merged after a link.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "batch.hpp"
#include "deferred_output.hpp"
#include "report.hpp"
#include "whom/resolve/tracker.hpp"

namespace cli {

enum class MergeHandling : std::uint8_t {
  ignore,  ///< Each link is written at once.
  print,   ///< So is each merge. The tracker must run on the caller's thread.
  apply,   ///< A document's links are written when it ends, with their final entity numbers.
};

/// Takes the tracker's mentions during its lifetime.
class LinkLineWriter {
 public:
  /// A longer document is written as a stream is, so that memory stays bounded.
  static constexpr std::uint64_t max_deferred_text_size = std::uint64_t{8} << 20U;

  LinkLineWriter(std::string_view file, whom::EntityTracker& tracker, Channel& channel, MergeHandling handling)
      : reporter_(file), tracker_(tracker), channel_(channel), handling_(handling) {
    if (handling == MergeHandling::ignore) return;
    tracker.set_sink(
        [](void* self, const whom::Mention& mention) {
          if (mention.kind == whom::MentionKind::merge) static_cast<LinkLineWriter*>(self)->add_merge(mention);
        },
        this);
  }
  LinkLineWriter(const LinkLineWriter&) = delete;
  LinkLineWriter& operator=(const LinkLineWriter&) = delete;
  ~LinkLineWriter() { tracker_.set_sink(nullptr, nullptr); }

  void write_link(const Report& report) {
    if (handling_ == MergeHandling::apply && report.link.pronoun.start < max_deferred_text_size)
      return deferred_.add_field(reporter_.write_report(deferred_.get_buffer(), report));
    // Another thread may still be adding to `merges_`, so none is applied.
    if (!deferred_.is_empty()) release_links({});
    reporter_.write_report(channel_.get_buffer(), report);
  }

  /// The tracker must be idle.
  void end_document() {
    release_links(merges_);
    merges_.clear();
  }

 private:
  void add_merge(const whom::Mention& merge) {
    if (handling_ == MergeHandling::print) return reporter_.write_merge(channel_.get_buffer(), merge);
    if (merge.extent.start < max_deferred_text_size) merges_.push_back(merge);
  }

  void release_links(const std::vector<whom::Mention>& merges) {
    deferred_.release_output(channel_.get_buffer(), merges, [this] { channel_.flush_if_large(); });
  }

  JsonReporter reporter_;
  whom::EntityTracker& tracker_;
  Channel& channel_;
  MergeHandling handling_;
  DeferredOutput deferred_;
  std::vector<whom::Mention> merges_;
};

}  // namespace cli
