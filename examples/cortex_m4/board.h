/* All that the programs need of the board. Port this and image.ld to run them on another. */
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

void board_write(const char* bytes, size_t size);

#ifdef __cplusplus
}
#endif
#endif
