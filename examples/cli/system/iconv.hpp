// POSIX's iconv, or on Windows the part of it that the command uses: stateless encodings to UTF-8.
#pragma once

#ifdef _WIN32
#include <cstddef>

namespace cli {

struct Decoder;
using iconv_t = Decoder*;

iconv_t iconv_open(const char* target_encoding, const char* source_encoding);
std::size_t iconv(iconv_t decoder, char** source, std::size_t* source_size, char** target, std::size_t* capacity);
int iconv_close(iconv_t decoder);

}  // namespace cli
#else
#include <iconv.h>
#endif
