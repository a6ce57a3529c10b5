// Changes the case of ASCII letters, whatever the locale.
#pragma once

#include <string>
#include <string_view>

namespace cli {

inline std::string to_upper_case(std::string_view text) {
  std::string capitals(text);
  for (char& letter : capitals)
    letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
  return capitals;
}

}  // namespace cli
