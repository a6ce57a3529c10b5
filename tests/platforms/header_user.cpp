// The header, with its templates instantiated, after the macros that other libraries define.
#ifdef _WIN32
#include <windows.h>
#define small char  // As rpcndr.h has it for the resource compiler, and Microsoft's for all.
#elif !defined(__clang_analyzer__)
#include <string_view>  // The standard library itself does not survive all of these.
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define near
#define far
#define small char
#endif

// As Qt, Xlib, Apple's headers, Arduino and curses have them. The linter reads the parts, which do not hide them.
#ifndef __clang_analyzer__
#define slots
#define signals public
#define emit
#define Status int
#define Bool int
#define None 0L
#define Success 0
#define check(assertion) ((void)0)
#define verify(assertion) ((void)0)
#define require(assertion, label) goto label
#define word(...) makeWord(__VA_ARGS__)
#define clear() wclear(stdscr)
#endif

#define WHOM_LARGE_MODEL
#include "whom.hpp"

#if !defined(__clang_analyzer__) && (!defined(slots) || !defined(check) || !defined(Status) || defined(vector))
#error "whom.hpp must leave macros as it found them"
#endif
static_assert(whom::StatusCode::ok == whom::StatusCode{});

namespace {
constexpr whom::cobweb::Value schema[] = {2, 3};
}

bool use_everything(std::string_view text) {
  const auto ignore = [](std::string_view /*part*/) {};
  static whom::Resolver resolver;
  static whom::PaperResolver papers;
  static whom::SizedVocabulary<4> vocabulary;
  static whom::FixedCaseMemory<4> memory;
  static whom::cobweb::FixedTree<schema, 4> tree;
  static char history[whom::Rewriter::history_bytes];
  resolver.set_vocabulary(&vocabulary);
  whom::cobweb::write_graphviz(tree, ignore);
  whom::Rewriter rewriter(resolver, history);
  return rewriter.feed(text, ignore) == resolver.teach(memory, text, 0, {}) && papers.next() == nullptr;
}
