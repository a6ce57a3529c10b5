/* Streams a sentence that straddles the 4 GiB mark, after an HTML comment of that size.
 * The scanner skips a comment about 30 times as fast as blanks in plain text. */
#include <string.h>

#include "whom.h"

/* Whether the chunk is accepted and completes no link. */
static int feed_chunk(whom_resolver* resolver, const char* chunk, size_t size) {
  const whom_link* link = NULL;
  return whom_feed(resolver, chunk, size) == WHOM_OK && whom_next(resolver, &link) == WHOM_OK && link == NULL;
}

int main(void) {
  static uint64_t buffer[WHOM_RESOLVER_SIZE / 8];
  static char filler[65536];
  const char comment_start[] = "<!--", comment_end[] = "-->";
  const char sentence[] = "We thanked the nurse who stayed.";
  const uint64_t start = (UINT64_C(1) << 32) - 13, filler_end = start - strlen(comment_end);
  whom_resolver* resolver = NULL;
  const whom_link* link = NULL;
  memset(filler, 'a', sizeof filler);
  if (whom_resolver_init(buffer, sizeof buffer, whom_default_model(), 0, 0, &resolver) != WHOM_OK) return 1;
  if (whom_set_option(resolver, WHOM_OPTION_MARKUP, WHOM_HTML) != WHOM_OK) return 1;
  if (!feed_chunk(resolver, comment_start, strlen(comment_start))) return 1;
  for (uint64_t offset = strlen(comment_start); offset < filler_end; offset += sizeof filler) {
    const size_t size = filler_end - offset < sizeof filler ? (size_t)(filler_end - offset) : sizeof filler;
    if (!feed_chunk(resolver, filler, size)) return 1;
  }
  if (!feed_chunk(resolver, comment_end, strlen(comment_end))) return 1;
  if (whom_feed(resolver, sentence, strlen(sentence)) != WHOM_OK || whom_finish(resolver) != WHOM_OK) return 1;
  if (whom_next(resolver, &link) != WHOM_OK || link == NULL || link->count != 1) return 1;
  return !(link->pronoun.start == start + 21 && link->antecedents[0].start == start + 11 &&
           link->antecedents[0].head_start == start + 15);
}
