// Bytes offered as a saved tree, as they come and with the size and checksum repaired.
#include <cstddef>
#include <cstdint>
#include <string>

#include "../tests/cobweb/heap_tree.hpp"
#include "whom/cobweb/graphviz.hpp"

namespace {

using cobweb_test::Bytes;
using cobweb_test::require;
using cobweb_test::save_tree;
using cobweb_test::to_row;
using whom::Status;
namespace cobweb = whom::cobweb;

bool is_dense(const Bytes& bytes) {
  return whom::detail::load_u32(&bytes[cobweb::detail::HeaderField::version]) == cobweb::detail::dense_version;
}

/// The reference writes only the dense version.
bool matches_reference(const Bytes& bytes, const cobweb_test::Values& schema, const reference::Node& model) {
  const Bytes dense = reference::save_tree(schema, model);
  cobweb::View view;
  return is_dense(bytes) ? bytes == dense
                         : view.open(dense.data(), dense.size()) == Status::ok && save_tree(view) == bytes;
}

void exercise_tree(const cobweb::View& view, const Bytes& bytes) {
  cobweb_test::Values schema;
  for (std::size_t attribute = 0; attribute < view.attributes(); ++attribute) schema.push_back(view.values(attribute));
  reference::Node model = reference::copy_structure(view.root(), schema.size());
  require(matches_reference(bytes, schema, model), "bytes that open are what the format prescribes");
  const Bytes again = save_tree(view);
  require(again == bytes || (is_dense(bytes) && !is_dense(again)), "saving what was opened gives the same bytes");

  const cobweb_test::Values row(schema.size(), 0);
  cobweb::Concept steps[4];
  std::size_t length = 0;
  if (view.path(to_row(row), steps, length) == Status::ok) {
    require(steps[length - 1].tag() == reference::retrieve_leaf(model, row).tag,
            "the reference retrieves the same leaf");
  }
  cobweb::Prediction prediction;
  const bool predicted = view.predict(to_row(row), 0, prediction, {2, 3}) == Status::ok;
  require(predicted == (view.root().predict(0).known > 0), "an attribute that was seen is predicted");
  require(prediction.probability() <= 1, "a probability is at most 1");
  std::string graph;
  cobweb::write_graphviz(view, [&graph](std::string_view chunk) { graph += chunk; });
  require(graph.back() == '\n', "the graph is finished");

  cobweb_test::HeapTree tree(schema, view.leaves() + 1);
  require(tree.load(bytes.data(), bytes.size()) == Status::ok && save_tree(tree) == again,
          "save, load, save is identical");
  if (tree.is_full()) return;
  require(tree.insert(to_row(row)) == Status::ok, "a loaded tree learns");
  reference::insert_leaf(model, reference::make_leaf(row));
  require(matches_reference(save_tree(tree), schema, model), "it learns as the reference does");
}

void try_open(const Bytes& bytes) {
  cobweb::View view;
  if (view.open(bytes.data(), bytes.size()) == Status::ok) {
    exercise_tree(view, bytes);
  } else {
    require(view.attributes() == 0 && !view.root(), "a failed call changes nothing");
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Bytes bytes(data, data + size);
  try_open(bytes);
  if (size < 20) return 0;
  whom::detail::store_u32(bytes.data() + cobweb::detail::HeaderField::size, static_cast<std::uint32_t>(size));
  reference::write_checksum(bytes);
  try_open(bytes);
  return 0;
}
