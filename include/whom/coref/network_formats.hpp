// Writes a network as GraphML or CSV, in which a name from the document stays text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/coref/network.hpp"

WHOM_BEGIN_NAMESPACE

/// The numbers are part of the C ABI.
enum class NetworkFormat : std::uint8_t { graphml, csv };

namespace detail::coref {

/// The size of the character that starts `bytes`, or 0 if it is a control character, invalid UTF-8 or not allowed in
/// XML.
constexpr std::size_t measure_valid_character(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes[0]);
  if (lead < 0x80) return lead >= ' ' ? 1 : 0;
  const std::size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || size > bytes.size()) return 0;
  std::uint32_t code = lead & (0x7FU >> size);
  for (std::size_t index = 1; index < size; ++index) {
    const auto next = static_cast<unsigned char>(bytes[index]);
    if ((next & 0xC0U) != 0x80) return 0;
    code = code << 6U | (next & 0x3FU);
  }
  const bool is_overlong = code < (size == 4 ? 0x10000U : size == 3 ? 0x800U : 0x80U);
  const bool is_reserved = (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE || code == 0xFFFF || code > 0x10FFFF;
  return is_overlong || is_reserved ? 0 : size;
}

template <class Sink>
class NetworkWriter {
 public:
  NetworkWriter(Network& network, std::string_view text, Sink& sink) : network_(network), text_(text), sink_(sink) {}

  void write_graphml() {
    write_bytes(R"(<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="label" for="node" attr.name="label" attr.type="string"/>
  <key id="gender" for="node" attr.name="gender" attr.type="string"/>
  <key id="mentions" for="node" attr.name="mentions" attr.type="int"/>
  <key id="quotations" for="node" attr.name="quotations" attr.type="int"/>
  <key id="weight" for="edge" attr.name="weight" attr.type="double"/>
  <key id="paragraphs" for="edge" attr.name="paragraphs" attr.type="int"/>
  <key id="answers" for="edge" attr.name="answers" attr.type="int"/>
  <graph edgedefault="directed">
)");
    for (const Entity& entity : network_.get_entities()) {
      if (!is_network_node(entity)) continue;
      write_number(R"(    <node id=")", entity.id);
      write_bytes(R"("><data key="label">)");
      write_escaped_name(entity, NetworkFormat::graphml);
      write_bytes(R"(</data><data key="gender">)");
      write_bytes(name_of(entity.gender));
      write_number(R"(</data><data key="mentions">)", entity.mentions.size());
      write_number(R"(</data><data key="quotations">)", entity.quote_count);
      write_bytes("</data></node>\n");
    }
    network_.for_each_edge([this](const NetworkEdge& edge) {
      write_number(R"(    <edge source=")", edge.source->id);
      write_number(R"(" target=")", edge.target->id);
      write_number(R"("><data key="weight">)", edge.get_weight());
      write_number(R"(</data><data key="paragraphs">)", edge.paragraph_count);
      write_number(R"(</data><data key="answers">)", edge.answer_count);
      write_bytes("</data></edge>\n");
    });
    write_bytes("  </graph>\n</graphml>\n");
  }

  void write_csv() {
    write_bytes("source,target,source_name,target_name,weight,paragraphs,answers\n");
    network_.for_each_edge([this](const NetworkEdge& edge) {
      write_number("", edge.source->id);
      write_number(",", edge.target->id);
      write_bytes(",\"");
      write_escaped_name(*edge.source, NetworkFormat::csv);
      write_bytes("\",\"");
      write_escaped_name(*edge.target, NetworkFormat::csv);
      write_number("\",", edge.get_weight());
      write_number(",", edge.paragraph_count);
      write_number(",", edge.answer_count);
      write_bytes("\n");
    });
  }

 private:
  void write_bytes(std::string_view bytes) { sink_(bytes); }

  void write_number(std::string_view prefix, std::uint64_t number) {
    char digits[sizeof "18446744073709551615"];
    std::size_t start = sizeof digits;
    do {
      digits[--start] = static_cast<char>('0' + number % 10);
    } while ((number /= 10) != 0);
    write_bytes(prefix);
    write_bytes({digits + start, sizeof digits - start});
  }

  static std::string_view escape_character(std::string_view character, NetworkFormat format) {
    if (format == NetworkFormat::csv) return character == "\"" ? "\"\"" : character;
    return character == "&" ? "&amp;" : character == "<" ? "&lt;" : character == ">" ? "&gt;" : character;
  }

  void write_escaped_name(const Entity& entity, NetworkFormat format) {
    bool is_first = true;
    write_name(entity, text_, [&](std::string_view part) {
      for (; !part.empty(); is_first = false) {
        // A spreadsheet would run such a cell as a formula.
        if (is_first && format == NetworkFormat::csv && text::is_in_set(part[0], "=+-@")) write_bytes("'");
        const std::size_t size = measure_valid_character(part);
        write_bytes(size == 0 ? "\xEF\xBF\xBD" : escape_character({part.data(), size}, format));
        part.remove_prefix(size == 0 ? 1 : size);
      }
    });
  }

  Network& network_;
  std::string_view text_;
  Sink& sink_;
};

}  // namespace detail::coref

/// Calls `sink(std::string_view)` with each part of the file, which is valid UTF-8. `text` is the whole document.
template <class Sink>
void write_network(Network& network, std::string_view text, NetworkFormat format, Sink&& sink) {
  detail::coref::NetworkWriter<Sink> writer(network, text, sink);
  format == NetworkFormat::csv ? writer.write_csv() : writer.write_graphml();
}

WHOM_END_NAMESPACE
