// Any bytes as a converted HTML page, whose encoding declarations are replaced.
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "../examples/cli/output/charset.hpp"
#include "support/command.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view page = fuzz::to_text(data, size);
  cli::Buffer out;
  cli::CharsetFilter filter(out, true, true);
  filter.write_chunk(page);
  filter.finish_output();
  const std::string upper_case_page = cli::to_upper_case(page);
  if (upper_case_page.find("<META") != std::string::npos || upper_case_page.find("<?XML") != std::string::npos) {
    fuzz::require(fuzz::count_occurrences(out.get_view(), ">") == fuzz::count_occurrences(page, ">"), "no tag is lost");
  } else {
    fuzz::require(out.get_view() == page || out.get_view() == std::string(cli::byte_order_mark).append(page),
                  "a page without a declaration is unchanged");
  }
  return 0;
}
