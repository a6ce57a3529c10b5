// The part of a model that tags words and joins them into phrases.
#pragma once

#include "whom/nn/feature_network.hpp"
#include "whom/syntax/lexicon.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

struct SyntaxTables {
  Lexicon lexicon;
  nn::Weights tags;
  nn::Weights roles;
  nn::Weights attachment;
};

}  // namespace detail::syntax
WHOM_END_NAMESPACE
