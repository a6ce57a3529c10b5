// The objects behind C's handles. The arrays that each works over follow it in the caller's buffer.
#pragma once

#include "shim/conversions.hpp"
#include "shim/stored.hpp"

struct alignas(WHOM_ALIGNMENT) whom_resolver {
  whom::Engine engine;
  LinkCopy latest;
  whom::RewriteScope scope = whom::RewriteScope::all;
  bool busy = false;  ///< A sink is running.
};
struct alignas(WHOM_ALIGNMENT) whom_papers {
  whom::PaperEngine engine;
  LinkCopy latest;
};
struct alignas(WHOM_ALIGNMENT) whom_rewriter {
  whom::Rewriter stream;
  whom_resolver* resolver;
};
struct alignas(WHOM_ALIGNMENT) whom_vocabulary {
  whom::Vocabulary words;
};
struct alignas(WHOM_ALIGNMENT) whom_memory : Stored<whom::CaseMemory, whom::MemoryView> {};
struct alignas(WHOM_ALIGNMENT) whom_tree : Stored<cobweb::Tree, cobweb::View> {};
static_assert(sizeof(whom_memory) <= WHOM_VIEW_SIZE && sizeof(whom_tree) <= WHOM_VIEW_SIZE);
