// Transcripts: making one of a program's turns, and recognising one.
#pragma once

#include "shim/buffers.hpp"
#include "shim/conversions.hpp"

static_assert(same(WHOM_TRANSCRIPT, whom::Markup::transcript) && WHOM_MAX_SPEAKER_SIZE == whom::max_speaker_size &&
              WHOM_SIGNATURE_SIZE == whom::signature_size);

int32_t whom_detect_markup(const char* text, size_t size) {
  if (lacks(text, size)) return WHOM_NO_MARKUP;
  return static_cast<int32_t>(whom::detect_markup({text, size}));
}

whom_status whom_write_turn(const char* speaker, size_t speaker_size, const char* text, size_t size, whom_sink sink,
                            void* context) {
  if (sink == nullptr || lacks(speaker, speaker_size) || lacks(text, size)) return WHOM_NULL_POINTER;
  return code(whom::write_turn({speaker, speaker_size}, {text, size}, Sink{sink, context}));
}
