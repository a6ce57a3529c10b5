// An engine's results as strings.
#pragma once

#include <doctest/doctest.h>

#include <string>
#include <string_view>
#include <vector>

#include "whom/rewrite/rewriter.hpp"

namespace large_test {

using Strings = std::vector<std::string>;

inline std::string join_phrases(const whom::Antecedents& antecedents, std::string_view text) {
  std::string joined;
  for (const whom::Extent& phrase : antecedents) joined.append(joined.empty() ? "" : " + ").append(phrase.text(text));
  return joined;
}

/// Each link's antecedents, joined with " + ".
inline Strings list_answers(whom::Engine& engine, std::string_view text) {
  Strings answers;
  for (const whom::Link& link : engine.resolve(text)) answers.push_back(join_phrases(link.antecedents, text));
  return answers;
}

inline std::string rewrite_text(whom::Engine& engine, std::string_view text, whom::RewriteOptions options = {}) {
  std::string result;
  REQUIRE(whom::rewrite(
              engine, text, [&](std::string_view part) { result += part; }, options) == whom::Status::ok);
  return result;
}

}  // namespace large_test
