// The general COBWEB tree.
#pragma once

#include "shim/buffers.hpp"
#include "shim/handles.hpp"

namespace {

whom_status return_concept(Status status, const cobweb::Concept& found, whom_concept* copy) {
  if (status == Status::ok && copy != nullptr) {
    *copy = {found.id(),     found.parent().id(), found.first_child().id(), found.next_sibling().id(), found.cases(),
             found.leaves(), found.tag()};
  }
  return to_c_status(status);
}

whom_status return_concept(Status status, const cobweb::Prediction& found, whom_prediction* copy) {
  if (status == Status::ok) *copy = {found.value, found.count, found.known};
  return to_c_status(status);
}

cobweb::Generality to_generality(const whom_generality* generality) {
  return generality != nullptr ? cobweb::Generality{generality->min_cases, generality->max_depth}
                               : cobweb::Generality{};
}

cobweb::Concept find_concept(const whom_tree& tree, uint32_t id) {
  return id == 0 ? tree.get_view().root() : tree.get_view().concept_at(id);
}

}  // namespace

size_t whom_tree_size(const uint16_t* schema, size_t attributes, size_t capacity) {
  return schema != nullptr ? add_handle_size<whom_tree>(cobweb::bytes_needed({schema, attributes}, capacity)) : 0;
}

whom_status whom_tree_init(void* buffer, size_t size, const uint16_t* schema, size_t attributes, size_t capacity,
                           whom_tree** tree) {
  if (schema == nullptr) return WHOM_NULL_POINTER;
  const size_t needed = whom_tree_size(schema, attributes, capacity);
  if (const whom_status status = check_buffer(buffer, size, needed, tree)) return status;
  auto* made = *tree = new (buffer) whom_tree;
  return to_c_status(made->writable.init(made + 1, needed - sizeof *made, {schema, attributes}, capacity));
}

whom_status whom_tree_open(void* buffer, size_t size, const void* saved, size_t saved_size, const whom_tree** tree) {
  return open_saved(buffer, size, saved, saved_size, tree);
}

whom_status whom_tree_load(whom_tree* tree, const void* saved, size_t saved_size) {
  return load_saved(tree, saved, saved_size);
}

whom_status whom_tree_save(const whom_tree* tree, void* bytes, size_t size, size_t* needed) {
  return save_bytes(tree, bytes, size, needed);
}

size_t whom_tree_values(const whom_tree* tree, size_t attribute) {
  return tree != nullptr ? tree->get_view().values(attribute) : 0;
}

whom_status whom_tree_insert(whom_tree* tree, const uint16_t* row, size_t attributes, uint32_t tag, int forget,
                             whom_concept* leaf) {
  if (const whom_status status = check_writable(tree)) return status;
  cobweb::Concept found;
  return return_concept(forget != 0 ? tree->writable.insert_forgetting({row, attributes}, tag, &found)
                                    : tree->writable.insert({row, attributes}, tag, &found),
                        found, leaf);
}

whom_status whom_tree_remove(whom_tree* tree, uint32_t leaf) {
  if (const whom_status status = check_writable(tree)) return status;
  return to_c_status(tree->writable.remove(tree->writable.concept_at(leaf)));
}

whom_status whom_tree_set_tag(whom_tree* tree, uint32_t leaf, uint32_t tag) {
  if (const whom_status status = check_writable(tree)) return status;
  return to_c_status(tree->writable.set_tag(tree->writable.concept_at(leaf), tag));
}

whom_status whom_tree_retrieve(const whom_tree* tree, const uint16_t* row, size_t attributes,
                               const whom_generality* generality, whom_concept* found) {
  if (any_null(tree, found)) return WHOM_NULL_POINTER;
  cobweb::Concept reached;
  return return_concept(tree->get_view().retrieve({row, attributes}, reached, to_generality(generality)), reached,
                        found);
}

whom_status whom_tree_find(const whom_tree* tree, const uint16_t* row, size_t attributes, whom_concept* leaf) {
  if (any_null(tree, leaf)) return WHOM_NULL_POINTER;
  cobweb::Concept found;
  return return_concept(tree->get_view().find({row, attributes}, found), found, leaf);
}

whom_status whom_tree_predict(const whom_tree* tree, const uint16_t* row, size_t attributes, size_t attribute,
                              const whom_generality* generality, whom_prediction* prediction) {
  if (any_null(tree, prediction)) return WHOM_NULL_POINTER;
  cobweb::Prediction found;
  return return_concept(tree->get_view().predict({row, attributes}, attribute, found, to_generality(generality)), found,
                        prediction);
}

whom_status whom_tree_concept(const whom_tree* tree, uint32_t id, whom_concept* found) {
  if (any_null(tree, found)) return WHOM_NULL_POINTER;
  const cobweb::Concept node = find_concept(*tree, id);
  return return_concept(node ? Status::ok : Status::not_found, node, found);
}

whom_status whom_tree_commonest(const whom_tree* tree, uint32_t id, size_t attribute, whom_prediction* found) {
  if (any_null(tree, found)) return WHOM_NULL_POINTER;
  if (attribute >= tree->get_view().attributes()) return WHOM_INVALID_ARGUMENT;
  const cobweb::Concept node = find_concept(*tree, id);
  return return_concept(node ? Status::ok : Status::not_found, node.predict(attribute), found);
}

whom_status whom_tree_count(const whom_tree* tree, uint32_t id, size_t attribute, uint16_t value, uint32_t* cases) {
  if (any_null(tree, cases)) return WHOM_NULL_POINTER;
  if (attribute >= tree->get_view().attributes()) return WHOM_INVALID_ARGUMENT;
  const cobweb::Concept node = find_concept(*tree, id);
  if (!node) return WHOM_NOT_FOUND;
  *cases = node.count(attribute, value);
  return WHOM_OK;
}

whom_status whom_tree_draw(const whom_tree* tree, whom_namer namer, const whom_generality* generality, whom_sink sink,
                           void* context) {
  if (any_null(tree, sink)) return WHOM_NULL_POINTER;
  const auto get_name = [=](size_t attribute, cobweb::Value value) {
    whom_text text{};
    if (namer != nullptr) namer(context, attribute, value, &text);
    return to_view(text);
  };
  cobweb::write_graphviz(tree->get_view(), Sink{sink, context}, get_name, to_generality(generality));
  return WHOM_OK;
}
