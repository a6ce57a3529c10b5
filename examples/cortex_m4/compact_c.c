/* The same as compact.cpp, through the C interface. */
#include <string.h>

#include "board.h"
#include "whom.h"

static const char text[] = "The engineer stopped the pump, because it was leaking.";
static uint64_t buffer[WHOM_COMPACT_RESOLVER_SIZE / sizeof(uint64_t)];

static void print_span(whom_span span, const char* suffix) {
  board_write(text + span.start, (size_t)(span.end - span.start));
  board_write(suffix, strlen(suffix));
}

int main(void) {
  const whom_model* model = whom_default_model();
  whom_resolver* resolver = NULL;
  const whom_link* link = NULL;
  int is_resolved = 0;
  if (whom_resolver_init(buffer, sizeof buffer, model, WHOM_COMPACT_WORDS, WHOM_COMPACT_ENTITIES, &resolver)) return 1;
  if (whom_resolve(resolver, text, sizeof text - 1) != WHOM_OK) return 1;
  while (whom_next(resolver, &link) == WHOM_OK && link != NULL) {
    for (size_t index = 0; index < link->count; ++index) {
      print_span(link->pronoun, " -> ");
      print_span(link->antecedents[index], "\n");
      is_resolved = memcmp(text + link->antecedents[index].start, "the pump", 8) == 0;
    }
  }
  return is_resolved ? 0 : 1;
}
