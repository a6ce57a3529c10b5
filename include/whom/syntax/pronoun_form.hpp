// Which pronoun a word is.
#pragma once

#include <string_view>

#include "whom/syntax/word_class.hpp"
#include "whom/text/token_normaliser.hpp"

WHOM_BEGIN_NAMESPACE

/// `Form::open` for a word that is not spelled as a pronoun, in any case.
inline Form pronoun_form(std::string_view word) {
  return detail::syntax::find_form(detail::text::make_token(word).hash);
}

WHOM_END_NAMESPACE
