// Draws a tree in Graphviz's DOT language.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "whom/cobweb/concept.hpp"
#include "whom/cobweb/row.hpp"
#include "whom/cobweb/view.hpp"
#include "whom/core/config.hpp"
#include "whom/core/slice.hpp"

WHOM_BEGIN_NAMESPACE
namespace cobweb {

/// What to call an attribute and its values, in UTF-8. Whatever has no name is shown by its number.
struct AttributeNames {
  std::string_view attribute;
  Slice<const std::string_view> values;
};

namespace detail {

template <class Sink, class Namer>
class DotWriter {
 public:
  DotWriter(Sink& sink, Namer& namer) : sink_(sink), namer_(namer) {}

  void write_text(std::string_view text) { sink_(text); }

  void write_concept(Concept node, std::size_t attributes) {
    write_text("  ");
    write_number(node.id());
    write_text(" [label=\"");
    write_number(node.cases());
    write_text(node.cases() == 1 ? " case\\n" : " cases\\n");
    for (std::size_t attribute = 0; attribute < attributes; ++attribute) write_if_distinctive(node, attribute);
    write_text(node.is_leaf() ? "\", fillcolor=white];\n" : "\"];\n");
    if (!node.parent()) return;
    write_text("  ");
    write_number(node.parent().id());
    write_text(" -> ");
    write_number(node.id());
    write_text(";\n");
  }

 private:
  void write_number(std::size_t number) {
    char digits[20] = {};
    std::size_t offset = sizeof digits;
    for (; number != 0 || offset == sizeof digits; number /= 10)
      digits[--offset] = static_cast<char>('0' + number % 10);
    write_text({digits + offset, sizeof digits - offset});
  }

  void write_name(std::string_view name, std::size_t number) {
    if (name.empty()) write_number(number);
    for (const char& letter : name) {
      if (letter == '"' || letter == '\\') write_text("\\");
      write_text(static_cast<unsigned char>(letter) < ' ' ? std::string_view(" ") : std::string_view(&letter, 1));
      if (letter == '&') write_text("amp;");  // Graphviz reads entities in plain labels too.
    }
  }

  /// Lists a value that all the concept's cases share and its parent's do not.
  void write_if_distinctive(Concept node, std::size_t attribute) {
    const Prediction common = node.predict(attribute);
    const Concept parent = node.parent();
    if (common.count != node.cases() || (parent && parent.count(attribute, common.value) == parent.cases())) return;
    write_name(namer_(attribute, missing), attribute);
    write_text(": ");
    write_name(namer_(attribute, common.value), common.value);
    write_text("\\l");
  }

  Sink& sink_;
  Namer& namer_;
};

}  // namespace detail

/// Calls `sink(std::string_view)` with the parts of a DOT graph. Each concept shows its number of cases, and the values
/// that they all share but its parent's do not. Concepts more specific than `generality` are left out.
/// `namer(attribute, value)` gives a value's name as a `std::string_view`, or the attribute's if `value` is `missing`.
template <class Sink, class Namer, class = std::invoke_result_t<Namer&, std::size_t, Value>>
void write_graphviz(const View& tree, Sink sink, Namer namer, Generality generality = {}) {
  detail::DotWriter<Sink, Namer> writer(sink, namer);
  writer.write_text(
      "digraph cobweb {\n  node [shape=box, style=\"rounded,filled\", fillcolor=aliceblue, fontname=Helvetica];\n");
  for (Concept node = tree.root(); node; node = node.next()) {
    const bool shown = !node.parent() || (node.cases() >= generality.min_cases && node.depth() <= generality.max_depth);
    if (shown) writer.write_concept(node, tree.attributes());
  }
  writer.write_text("}\n");
}

/// The same, with the names in a list.
template <class Sink>
void write_graphviz(const View& tree, Sink sink, Slice<const AttributeNames> names = {}, Generality generality = {}) {
  const auto look_up_name = [names](std::size_t attribute, Value value) {
    const AttributeNames known = attribute < names.size() ? names[attribute] : AttributeNames{};
    if (value == missing) return known.attribute;
    return value < known.values.size() ? known.values[value] : std::string_view();
  };
  write_graphviz<Sink&>(tree, sink, look_up_name, generality);
}

}  // namespace cobweb
WHOM_END_NAMESPACE
