/* What JavaScript cannot make for itself: C function pointers. */
#include "whom.h"

__attribute__((import_module("host"), import_name("write"))) void host_write(size_t chunk, const char* data,
                                                                             size_t size);
__attribute__((import_module("host"), import_name("run_tasks"))) void host_run_tasks(void* context, size_t task_count,
                                                                                     whom_task task, void* job);

static void chunk_sink(void* context, size_t chunk, const char* data, size_t size) {
  (void)context;
  host_write(chunk, data, size);
}

/* `context` is the index of the output. */
static void sink(void* context, const char* data, size_t size) { host_write((size_t)context, data, size); }

WHOM_API whom_sink host_sink(void) { return sink; }
WHOM_API whom_chunk_sink host_chunk_sink(void) { return chunk_sink; }

WHOM_API void host_run_task(whom_task task, void* job, size_t index) { task(job, index); }

/* The result is valid until the next call. */
WHOM_API const whom_threads* host_describe_threads(size_t count) {
  static whom_threads threads = {1, host_run_tasks, NULL};
  threads.count = count;
  return &threads;
}
