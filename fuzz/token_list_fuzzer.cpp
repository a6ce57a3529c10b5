// Any bytes as text, Markdown or HTML, listed as tokens and written as CoNLL-U.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "support/command.hpp"
#include "whom/resolve/tokeniser.hpp"

namespace {

void check_tokens(std::string_view text, whom::Markup markup) {
  std::size_t end = 0;
  const auto check_gap = [&](std::size_t next) {
    fuzz::require(next >= end, "tokens come in order and do not overlap");
    const std::string_view gap = text.substr(end, next - end);
    const bool visible = std::any_of(gap.begin(), gap.end(), [](char byte) { return byte > ' ' && byte < '\x7F'; });
    fuzz::require(markup != whom::Markup::none || !visible, "plain text loses only white space");
  };
  const auto check_token = [&](const whom::TextToken& token) {
    check_gap(static_cast<std::size_t>(token.start));
    fuzz::require(!token.text.empty() && token.text.data() == text.data() + token.start, "a token is where it says");
    fuzz::require(end != 0 || token.starts_sentence, "the first token starts a sentence");
    end = static_cast<std::size_t>(token.end());
  };
  fuzz::require(whom::for_each_token(whom::default_model(), text, check_token, {markup}) == whom::Status::ok,
                "any text is read");
  check_gap(text.size());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::RandomGenerator rng(data, size);
  const std::string_view text = fuzz::to_text(data, size);
  for (const cli::InputKind kind : {cli::InputKind::text, cli::InputKind::markdown, cli::InputKind::html}) {
    check_tokens(text, cli::get_markup(kind));
    fuzz::check_command(text, kind, rng);
  }
  return 0;
}
