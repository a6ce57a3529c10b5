// The model, words and memory that the options name. They are loaded once, and shared by every thread.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "input/words.hpp"
#include "model_file.hpp"
#include "options.hpp"
#include "resolver.hpp"

namespace cli {

/// A memory file, read in place.
class SavedMemory {
 public:
  explicit SavedMemory(const std::string& file);
  SavedMemory(const SavedMemory&) = delete;
  SavedMemory& operator=(const SavedMemory&) = delete;

  const whom::MemoryView& get_view() const { return view_; }

 private:
  std::string bytes_;
  whom::MemoryView view_;
};

class Settings {
 public:
  /// Borrows the options. `teach` has a memory of its own, so none is loaded for it.
  explicit Settings(const Options& options);

  const whom::Model& get_model() const { return model_.get_model(); }
  const whom::Vocabulary* get_vocabulary() const { return words_ ? &words_->get_vocabulary() : nullptr; }
  const whom::Aliases* get_aliases() const { return words_ ? &words_->get_aliases() : nullptr; }
  const whom::MemoryView* get_memory() const { return memory_ ? &memory_->get_view() : nullptr; }
  std::unique_ptr<Resolver> make_resolver() const;

 private:
  const Options* options_;
  ModelFile model_;
  std::optional<UserWords> words_;
  std::optional<SavedMemory> memory_;
};

}  // namespace cli
