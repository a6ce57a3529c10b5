// The words before which an apostrophe replaces letters, and opens no quotation: "'tis", "'cause".
#pragma once

#include <string_view>

#include "whom/text/word_list.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

inline constexpr std::string_view elision_spellings =
    "tis twas twere twill twould em til till cause cos cuz kay scuse bout n s d ll ve re";
inline constexpr WordList<count_words(elision_spellings)> elisions{elision_spellings};

}  // namespace detail::text
WHOM_END_NAMESPACE
