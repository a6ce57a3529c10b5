/* Prints the links and entity ids of a large model, which must be the same on every platform. Its arguments are the
 * model's file and how many bytes of the passage to read. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "passage.h"
#include "whom.h"

static unsigned char bytes[64 << 20];

int main(int argc, char** argv) {
  FILE* file = argc == 3 ? fopen(argv[1], "rb") : NULL;
  const whom_model* model = NULL;
  whom_resolver* resolver = NULL;
  whom_tracker* tracker = NULL;
  const whom_link* link = NULL;
  int linked = 0;
  if (file == NULL || whom_model_load(bytes, fread(bytes, 1, sizeof bytes, file), &model) != WHOM_OK) return 1;

  const size_t size = whom_large_resolver_size(model, 0, 0, 1), length = strtoul(argv[2], NULL, 10);
  if (!whom_model_is_large(model) || length >= sizeof passage) return 1;
  if (whom_large_resolver_init(malloc(size), size, model, 0, 0, NULL, &resolver) != WHOM_OK) return 1;
  const size_t tracker_size = whom_tracker_size(0);
  if (whom_tracker_init(malloc(tracker_size), tracker_size, resolver, 0, NULL, &tracker) != WHOM_OK) return 1;
  if (whom_resolve(resolver, passage, length) != WHOM_OK) return 1;
  while (whom_next(resolver, &link) == WHOM_OK && link != NULL) {
    uint32_t confidence = 0;
    memcpy(&confidence, &link->confidence, sizeof confidence);
    printf("%" PRIu64 " %" PRIx32 " %" PRIu32, link->pronoun.start, confidence, link->entity);
    for (size_t index = 0; index < link->count; ++index) {
      printf(" %" PRIu64 "-%" PRIu64, link->antecedents[index].start, link->antecedents[index].end);
      linked = 1;
    }
    printf("\n");
  }
  return !linked;
}
