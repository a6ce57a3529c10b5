/* The board's output, where there is an operating system. */
#include <stdio.h>

#include "board.h"

void board_write(const char* bytes, size_t size) { fwrite(bytes, 1, size, stdout); }
