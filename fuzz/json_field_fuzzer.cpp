// Any bytes as a line of JSON with a field to rewrite.
#include <cstddef>
#include <cstdint>
#include <string>

#include "../examples/cli/input/json_field.hpp"
#include "support/command.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view line = fuzz::to_text(data, size);
  cli::JsonField field("text", "in");
  const cli::JsonString* value = nullptr;
  if (fuzz::is_accepted([&] { value = field.find_field(line, 1); }) && value != nullptr) {
    const std::size_t end = value->get_line_offset(value->get_text().size());
    fuzz::require(end < line.size() && line[end] == '"' && line[value->get_line_offset(0) - 1] == '"',
                  "the text lies between its quotes");
  }
  if (!fuzz::is_utf8(line)) return 0;
  cli::Buffer written;
  written << R"({"other":[)" << cli::Json{line} << R"(],"text":)" << cli::Json{line} << '}';
  value = field.find_field(written.get_view(), 1);
  fuzz::require(value != nullptr && value->get_text() == line, "any text reads back");
  return 0;
}
