/* Prints what each pronoun in its argument refers to. */
#include <stdio.h>
#include <string.h>

#include "whom.h"

static void print_span(const char* text, whom_span span, const char* after) {
  printf("%.*s%s", (int)(span.end - span.start), text + span.start, after);
}

int main(int argc, char** argv) {
  static uint64_t buffer[WHOM_RESOLVER_SIZE / sizeof(uint64_t)];
  const char* text = argc > 1 ? argv[1] : "We thanked the nurse who stayed.";
  whom_resolver* resolver = NULL;
  const whom_link* link = NULL;

  whom_status status = whom_resolver_init(buffer, sizeof buffer, whom_default_model(), 0, 0, &resolver);
  if (status == WHOM_OK) status = whom_resolve(resolver, text, strlen(text));
  while (status == WHOM_OK && (status = whom_next(resolver, &link)) == WHOM_OK && link != NULL) {
    for (size_t index = 0; index < link->count; ++index) {
      print_span(text, link->pronoun, " -> ");
      print_span(text, link->antecedents[index], "\n");
    }
  }
  if (status != WHOM_OK) fprintf(stderr, "%s\n", whom_describe(status));
  return status != WHOM_OK;
}
