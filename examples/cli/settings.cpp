#include "settings.hpp"

#include <algorithm>

#include "input/file.hpp"

namespace cli {

SavedMemory::SavedMemory(const std::string& file) : bytes_(read_binary(file)) {
  check_status(view_.open(reinterpret_cast<const unsigned char*>(bytes_.data()), bytes_.size()),
               file + ": cannot be used as a memory");
}

Settings::Settings(const Options& options) : options_(&options), model_(options.model) {
  check_encoding(options.encoding);
  if (options.focus.find_first_of(" \t") != std::string::npos) {
    throw UsageError("--focus takes one word, the head of the phrase, not " + quote_value(options.focus));
  }
  if (!options.words.empty()) {
    InputFile file(options.words);
    words_.emplace(file, options.words);
  }
  if (!options.memory.empty() && options.command != Command::teach) memory_.emplace(options.memory);
}

std::unique_ptr<Resolver> Settings::make_resolver() const {
  // Threads that have no file of their own to read help with one.
  const std::size_t threads = options_->threads != 0 ? options_->threads : get_default_thread_count();
  const bool shares_files = options_->command <= Command::quotes;
  const std::size_t reading_threads = shares_files ? std::clamp<std::size_t>(options_->files.size(), 1, threads) : 1;
  auto resolver = std::make_unique<Resolver>(get_model(), get_vocabulary(), threads / reading_threads);
  check_status(resolver->set_methods(options_->methods), "the methods");
  check_status(resolver->set_lesson_reach(options_->lesson_reach), "--reach");
  resolver->set_focus(options_->focus);
  resolver->set_memory(get_memory());
  return resolver;
}

}  // namespace cli
