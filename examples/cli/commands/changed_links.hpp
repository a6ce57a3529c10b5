// Counts the links that lessons change beside their own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "../run.hpp"

namespace cli {

/// Reads a document before and after it is taught, with an engine of its own.
class ChangedLinks {
 public:
  /// Borrows the memory.
  ChangedLinks(const Settings& settings, const whom::MemoryView& memory) : engine_(settings.make_resolver()) {
    engine_->set_memory(&memory);
  }

  void record_before_teaching(const Passage& passage) {
    heads_.clear();
    resolve_document(passage, *engine_,
                     [this](const whom::Link& link) { heads_[link.pronoun.start] = get_heads(link); });
  }

  /// Excludes a link from the count, since it has been taught itself.
  void exclude_link(const whom::Link& link) { heads_.erase(link.pronoun.start); }

  void compare_after_teaching(const Passage& passage) {
    resolve_document(passage, *engine_, [this](const whom::Link& link) {
      const auto before = heads_.find(link.pronoun.start);
      if (before != heads_.end() && before->second != get_heads(link)) ++count_;
    });
  }

  std::string format_summary() const {
    return std::to_string(count_) + (count_ == 1 ? " other link changed" : " other links changed");
  }

 private:
  static std::vector<std::uint64_t> get_heads(const whom::Link& link) {
    std::vector<std::uint64_t> heads;
    for (const whom::Extent& phrase : link.antecedents) heads.push_back(phrase.head_start());
    return heads;
  }

  std::unique_ptr<Resolver> engine_;
  std::map<std::uint64_t, std::vector<std::uint64_t>> heads_;  // By the pronoun's offset.
  std::size_t count_ = 0;
};

}  // namespace cli
