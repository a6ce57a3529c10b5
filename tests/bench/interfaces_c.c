/* Prints the minimum CPU time of each named operation through C, and a count of its results.
 * The arguments are TEXT_FILE small|MODEL_FILE REPEAT_COUNT OPERATION..., as in the other languages' programs. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "whom.h"

enum { round_count = 5, max_bytes = 64 << 20 };

typedef struct {
  char* data;
  size_t size;
} byte_buffer;

static whom_text text;
static whom_resolver* resolver;
static whom_tracker* tracker;
static whom_chunk* paragraphs;
static size_t paragraph_count;
static byte_buffer records, output;

static void check_status(whom_status status) {
  if (status == WHOM_OK) return;
  fprintf(stderr, "%s\n", whom_describe(status));
  exit(1);
}

static void* allocate_bytes(size_t size) {
  void* bytes = malloc(size);
  if (bytes == NULL) abort();
  return bytes;
}

static whom_text read_file(const char* name) {
  FILE* file = fopen(name, "rb");
  char* bytes = allocate_bytes(max_bytes);
  if (file == NULL) exit(1);
  return (whom_text){bytes, fread(bytes, 1, max_bytes, file)};
}

static void append_bytes(void* context, const char* data, size_t size) {
  byte_buffer* buffer = context;
  if (size > max_bytes - buffer->size) abort();
  memcpy(buffer->data + buffer->size, data, size);
  buffer->size += size;
}

static void append_chunk(void* context, size_t chunk, const char* data, size_t size) {
  (void)chunk;
  append_bytes(context, data, size);
}

/* Each ends after a blank line. */
static void split_paragraphs(void) {
  paragraphs = allocate_bytes((text.size / 2 + 1) * sizeof *paragraphs);
  for (size_t start = 0, end = 1; end <= text.size; ++end) {
    if (end < text.size && (end - start < 2 || memcmp(text.data + end - 2, "\n\n", 2) != 0)) continue;
    paragraphs[paragraph_count++] = (whom_chunk){start, end, 0};
    start = end;
  }
}

static size_t count_links(void) {
  const whom_link* link = NULL;
  size_t link_count = 0;
  check_status(whom_resolve(resolver, text.data, text.size));
  while (whom_next(resolver, &link) == WHOM_OK && link != NULL) ++link_count;
  return link_count;
}

/* Returns the buffer that holds the entities, which the caller frees. */
static void* gather_entities(const whom_entities** entities) {
  records.size = 0;
  check_status(whom_tracker_set_sink(tracker, append_bytes, &records));
  count_links();
  check_status(whom_tracker_set_sink(tracker, NULL, NULL));
  const size_t size = whom_entities_size(records.data, records.size);
  void* buffer = allocate_bytes(size);
  check_status(whom_entities_init(buffer, size, records.data, records.size, entities));
  return buffer;
}

static size_t count_quotes(void) {
  const whom_entities* entities = NULL;
  void* buffer = gather_entities(&entities);
  size_t quote_count = 0;
  for (whom_quote quote; whom_entities_get_quote(entities, quote_count, &quote) == WHOM_OK;) ++quote_count;
  free(buffer);
  return quote_count;
}

/* It also writes both files, as the packages do. */
static size_t count_edges(void) {
  const whom_entities* entities = NULL;
  void* entity_buffer = gather_entities(&entities);
  const size_t size = whom_network_size(entities);
  void* network_buffer = allocate_bytes(size);
  whom_network* network = NULL;
  check_status(whom_network_init(network_buffer, size, entities, &network));
  output.size = 0;
  check_status(whom_network_list_edges(network, append_bytes, &output));
  const size_t edge_count = output.size / sizeof(whom_edge);
  check_status(whom_network_write(network, WHOM_GRAPHML, text.data, text.size, append_bytes, &output));
  check_status(whom_network_write(network, WHOM_CSV, text.data, text.size, append_bytes, &output));
  free(network_buffer);
  free(entity_buffer);
  return edge_count;
}

static size_t count_rewritten_bytes(void) {
  output.size = 0;
  check_status(whom_rewrite_chunks(resolver, text.data, text.size, paragraphs, paragraph_count, WHOM_MEASURED_THRESHOLD,
                                   append_chunk, &output));
  return output.size;
}

static void measure_operation(const char* name, size_t (*run)(void), long repeat_count) {
  double min_seconds = 1e9;
  size_t count = 0;
  for (int round = 0; round < round_count; ++round) {
    const clock_t start = clock();
    for (long repeat = 0; repeat < repeat_count; ++repeat) count = run();
    const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC / (double)repeat_count;
    if (seconds < min_seconds) min_seconds = seconds;
  }
  printf("%s_seconds %g\n%s_count %zu\n", name, min_seconds, name, count);
}

int main(int argc, char** argv) {
  static const struct {
    const char* name;
    size_t (*run)(void);
  } operations[] = {
      {"resolve", count_links}, {"quotes", count_quotes}, {"network", count_edges}, {"chunks", count_rewritten_bytes}};
  if (argc < 5) return 2;
  text = read_file(argv[1]);
  const whom_model* model = whom_default_model();
  if (strcmp(argv[2], "small") != 0) {
    const whom_text bytes = read_file(argv[2]);
    check_status(whom_model_load(bytes.data, bytes.size, &model));
  }
  const size_t size = whom_large_resolver_size(model, 0, 0, 1);
  check_status(whom_large_resolver_init(allocate_bytes(size), size, model, 0, 0, NULL, &resolver));
  /* The packages give every link its entity, so C does too. */
  const size_t capacity = whom_tracker_compute_capacity(text.size);
  const size_t tracker_size = whom_tracker_size(capacity);
  check_status(whom_tracker_init(allocate_bytes(tracker_size), tracker_size, resolver, capacity, NULL, &tracker));
  records.data = allocate_bytes(max_bytes);
  output.data = allocate_bytes(max_bytes);
  split_paragraphs();

  for (int argument = 4; argument < argc; ++argument) {
    for (size_t index = 0; index < sizeof operations / sizeof *operations; ++index) {
      if (strcmp(argv[argument], operations[index].name) == 0)
        measure_operation(operations[index].name, operations[index].run, strtol(argv[3], NULL, 10));
    }
  }
  return 0;
}
