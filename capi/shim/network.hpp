// The network of a document's people.
#pragma once

#include "shim/entities.hpp"

struct alignas(WHOM_ALIGNMENT) whom_network {
  whom::Network graph;
};

static_assert(is_same_value(WHOM_GRAPHML, whom::NetworkFormat::graphml) &&
              is_same_value(WHOM_CSV, whom::NetworkFormat::csv));

size_t whom_network_size(const whom_entities* entities) {
  if (entities == nullptr) return 0;
  return sizeof(whom_network) +
         compute_array_size<whom::Network::Slot>(whom::Network::compute_capacity(entities->all, entities->quotes));
}

whom_status whom_network_init(void* buffer, size_t size, const whom_entities* entities, whom_network** network) {
  if (entities == nullptr) return WHOM_NULL_POINTER;
  if (const whom_status status = check_buffer(buffer, size, whom_network_size(entities), network)) return status;
  const size_t capacity = whom::Network::compute_capacity(entities->all, entities->quotes);
  const auto slots = ArrayAllocator<whom_network>(buffer).allocate_array<whom::Network::Slot>(capacity);
  *network = new (buffer) whom_network;
  return to_c_status((*network)->graph.build(entities->all, entities->quotes, slots));
}

int whom_network_has_node(const whom_network* network, size_t rank) {
  if (network == nullptr) return 0;
  const whom::Slice<const whom::Entity> entities = network->graph.get_entities();
  return rank < entities.size() && whom::is_network_node(entities[rank]) ? 1 : 0;
}

whom_status whom_network_list_edges(whom_network* network, whom_sink sink, void* context) {
  if (any_null(network, sink)) return WHOM_NULL_POINTER;
  network->graph.for_each_edge([&](const whom::NetworkEdge& found) {
    const whom_edge edge = {found.source->id, found.target->id, found.paragraph_count, found.answer_count};
    sink(context, reinterpret_cast<const char*>(&edge), sizeof edge);
  });
  return WHOM_OK;
}

whom_status whom_network_write(whom_network* network, int32_t format, const char* text, size_t size, whom_sink sink,
                               void* context) {
  if (any_null(network, sink) || is_missing_array(text, size)) return WHOM_NULL_POINTER;
  if (format != WHOM_GRAPHML && format != WHOM_CSV) return WHOM_INVALID_ARGUMENT;
  whom::write_network(network->graph, {text, size}, static_cast<whom::NetworkFormat>(format), Sink{sink, context});
  return WHOM_OK;
}
