// Why a call failed. A failed call leaves its object as it was.
#pragma once

#include <cstdint>

#include "whom/core/config.hpp"

WHOM_BEGIN_NAMESPACE

// clang-format off
/// The numbers are part of the C ABI and are never reused.
enum class [[nodiscard]] Status : std::int32_t {
  ok = 0,
  null_pointer = 1,
  invalid_argument = 2,
  short_buffer = 3,
  misaligned_buffer = 4,
  full = 5,
  not_found = 6,
  read_only = 7,
  foreign_format = 8,
  unsupported_version = 9,
  truncated = 10,
  corrupt = 11,
  unread_links = 12,
  unknown_tag = 13,
  no_pronoun = 14,
  not_a_candidate = 15,
  out_of_order = 16,
  busy = 17,
  needs_encoder = 18,
  stopped = 19,
};
// clang-format on

/// The same type, for programs in which Xlib has made `Status` a macro.
using StatusCode = Status;

/// A static, lower-case description of a status.
constexpr const char* describe(Status status) {
  switch (status) {
    case Status::ok: return "success";
    case Status::null_pointer: return "a required pointer is null";
    case Status::invalid_argument: return "an argument is out of range";
    case Status::short_buffer: return "the buffer is too small";
    case Status::misaligned_buffer: return "the buffer is misaligned";
    case Status::full: return "the capacity is used up";
    case Status::not_found: return "there is no such item";
    case Status::read_only: return "the object is read-only";
    case Status::foreign_format: return "the bytes are not in this format";
    case Status::unsupported_version: return "the format version is not supported";
    case Status::truncated: return "the bytes are cut short";
    case Status::corrupt: return "the bytes are damaged";
    case Status::unread_links: return "earlier input has links that were not read";
    case Status::unknown_tag: return "the tag is neither a Penn nor a UD tag";
    case Status::no_pronoun: return "there is no pronoun, mention or quotation mark at that offset";
    case Status::not_a_candidate:
      return "the antecedent is not a noun phrase within reach before the pronoun, or is not another mention";
    case Status::out_of_order: return "the offsets go backwards";
    case Status::busy: return "the resolver was called from its own sink";
    case Status::needs_encoder: return "a large model needs a resolver with a buffer for its encoder";
    case Status::stopped: return "the call was stopped on request";
  }
  return "unknown status";
}

WHOM_END_NAMESPACE
