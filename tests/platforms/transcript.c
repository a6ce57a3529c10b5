/* Prints links, rewritten text and saved bytes, which must be the same on every platform. */
#include <string.h>

#include "board.h"
#include "passage.h"
#include "whom.h"

static uint64_t resolver_buffer[WHOM_RESOLVER_SIZE / 8], store_buffer[4096];
static unsigned char saved[32768];
static int failures;

static void expect_ok(whom_status status) { failures += status != WHOM_OK; }

static void print_hex(uint64_t number, char after) {
  char digits[17];
  size_t at = sizeof digits;
  digits[--at] = after;
  do digits[--at] = "0123456789abcdef"[number % 16];
  while ((number /= 16) != 0);
  board_write(digits + at, sizeof digits - at);
}

static void print_saved(size_t size) {
  for (size_t at = 0; at < size; ++at) print_hex(saved[at], at % 32 == 31 || at + 1 == size ? '\n' : ' ');
}

static void print_chunk(void* context, const char* chunk, size_t size) {
  (void)context;
  board_write(chunk, size);
}

/* With a memory, it teaches that each pronoun refers to the second phrase before it. */
static void print_links(whom_resolver* resolver, whom_memory* memory) {
  const whom_link* link = NULL;
  whom_span phrase;
  expect_ok(whom_resolve(resolver, passage, sizeof passage - 1));
  while (whom_next(resolver, &link) == WHOM_OK && link != NULL) {
    uint32_t confidence = 0;
    memcpy(&confidence, &link->confidence, sizeof confidence);
    print_hex(link->pronoun.start, ' ');
    for (size_t index = 0; index < link->count; ++index) {
      print_hex(link->antecedents[index].start, '-');
      print_hex(link->antecedents[index].end, ' ');
    }
    print_hex(confidence, '\n');
    if (memory != NULL && whom_recent_phrase(resolver, 1, &phrase) == WHOM_OK) {
      expect_ok(whom_correct(resolver, memory, &phrase.head_start, 1, "note", 4));
    }
  }
}

static void print_resolver(void) {
  whom_resolver* resolver = NULL;
  whom_memory* memory = NULL;
  size_t size = 0;
  expect_ok(whom_resolver_init(resolver_buffer, WHOM_COMPACT_RESOLVER_SIZE, whom_default_model(), WHOM_COMPACT_WORDS,
                               WHOM_COMPACT_ENTITIES, &resolver));
  print_links(resolver, NULL);
  expect_ok(whom_resolver_init(resolver_buffer, sizeof resolver_buffer, whom_default_model(), 0, 0, &resolver));
  print_links(resolver, NULL);
  expect_ok(whom_rewrite(resolver, passage, sizeof passage - 1, WHOM_MEASURED_THRESHOLD, print_chunk, NULL));
  for (int32_t method = WHOM_FIRST; method <= WHOM_FOCUS; ++method) {
    expect_ok(whom_set_option(resolver, WHOM_OPTION_PLURAL, method));
    expect_ok(whom_set_option(resolver, WHOM_OPTION_RELATIVE, method == WHOM_FIRST ? WHOM_RECENT : WHOM_CASES));
    print_links(resolver, NULL);
  }

  expect_ok(whom_memory_init(store_buffer, sizeof store_buffer, NULL, 32, &memory));
  expect_ok(whom_set_memory(resolver, memory));
  print_links(resolver, memory);
  expect_ok(whom_memory_save(memory, saved, sizeof saved, &size));
  print_saved(size);
  expect_ok(whom_memory_load(memory, saved, size));
  print_links(resolver, NULL);
}

static void print_tree(void) {
  enum { attributes = 20, rows = 400, capacity = 60 };
  uint16_t schema[attributes], row[attributes];
  whom_tree* tree = NULL;
  uint32_t random = 1;
  size_t size = 0;
  for (size_t at = 0; at < attributes; ++at) schema[at] = (uint16_t)(2 + at % 7);
  expect_ok(whom_tree_init(store_buffer, sizeof store_buffer, schema, attributes, capacity, &tree));
  for (uint32_t number = 0; number < rows; ++number) {
    for (size_t at = 0; at < attributes; ++at) {
      random = random * 1664525U + 1013904223U;
      row[at] =
          random >> 28 == 0 ? WHOM_MISSING : (uint16_t)((random >> 30 == 0 ? random >> 8 : number % 5) % schema[at]);
    }
    expect_ok(whom_tree_insert(tree, row, attributes, number, 1, NULL));
  }
  expect_ok(whom_tree_save(tree, saved, sizeof saved, &size));
  print_saved(size);
}

int main(void) {
  print_resolver();
  print_tree();
  return failures;
}
