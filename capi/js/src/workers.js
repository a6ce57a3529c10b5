// Workers that encode the large model's windows. Each runs its own instance of whom.wasm over the one shared memory.

/** @import { Kernel } from "./kernel.js" */

export const MAX_THREADS = 16;
const STACK_SIZE = 1 << 20;
// A worker's mailbox is an Int32Array: its state, the top of its stack, and the arguments of host_run_task.
const MAILBOX_SIZE = 20;
const [IDLE, BUSY, FAILED] = [0, 1, 2];

// A string, so that bundlers need no second entry point. Growing by 0 makes the worker see the memory's latest size.
const WORKER_SOURCE = `
const port = globalThis.postMessage ? globalThis : (await import("node:worker_threads")).parentPort;
port.onmessage = ({ data: { module, kernel, memory, mailbox } }) => {
  const env = { memory };
  const multiply = kernel ? new WebAssembly.Instance(kernel.module, { env }).exports[kernel.name] : () => {};
  const host = { multiply, has_kernel() {}, write() {}, run_tasks() {} };
  const { exports } = new WebAssembly.Instance(module, { env, host });
  port.postMessage("ready");
  for (let state = ${IDLE}; ; ) {
    while (Atomics.load(mailbox, 0) !== ${BUSY}) Atomics.wait(mailbox, 0, state);
    try {
      memory.grow(0);
      exports.__stack_pointer.value = mailbox[1];
      exports.host_run_task(...mailbox.subarray(2));
      state = ${IDLE};
    } catch {
      state = ${FAILED};
    }
    Atomics.store(mailbox, 0, state);
    Atomics.notify(mailbox, 0);
  }
};`;

const isNode = !("location" in globalThis);
// A name in a variable keeps bundlers from looking for it.
const importBuiltin = (/** @type {string} */ name) => import(/* webpackIgnore: true */ /* @vite-ignore */ name);

/** The cores that this thread can use. It must be able to share memory and to block, which a page cannot. */
export async function countUsableCores() {
  try {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 1, 0);
    const os = isNode ? await importBuiltin("node:os") : null;
    return os ? (os.availableParallelism?.() ?? os.cpus().length) || 1 : navigator.hardwareConcurrency;
  } catch {
    return 0;
  }
}

/** @param {object} message @param {Pick<Worker, "terminate">[]} workers It adds the new one. */
async function startWorker(message, workers) {
  if (isNode) {
    const { Worker: NodeWorker } = await importBuiltin("node:worker_threads");
    const worker = new NodeWorker(new URL(`data:text/javascript,${encodeURIComponent(WORKER_SOURCE)}`));
    workers.push(worker);
    await new Promise((resolve, reject) => worker.once("message", resolve).on("error", reject).postMessage(message));
    worker.unref();
    return;
  }
  const url = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  const worker = new Worker(url, { type: "module" });
  workers.push(worker);
  worker.postMessage(message);
  await new Promise((onmessage, onerror) => Object.assign(worker, { onmessage, onerror })).finally(() =>
    URL.revokeObjectURL(url),
  );
}

const terminateAll = (/** @type {Pick<Worker, "terminate">[]} */ workers) => workers.forEach((worker) => worker.terminate());
const registry = new FinalizationRegistry(terminateAll);

/** Its workers end when it is garbage collected. */
export class WorkerPool {
  /** @type {Int32Array[]} */
  #mailboxes = [];

  /**
   * Instantiating a module writes its data into the memory, so call this before the memory is in use. A worker that
   * cannot start, as under a content security policy, is left out.
   * @param {number} workerCount
   * @param {{ module: WebAssembly.Module, kernel: Kernel | null, memory: WebAssembly.Memory }} sharedState
   */
  static async start(workerCount, sharedState) {
    const pool = new WorkerPool();
    /** @type {Pick<Worker, "terminate">[]} */
    const workers = [];
    registry.register(pool, workers);
    const addWorker = async () => {
      const mailbox = new Int32Array(new SharedArrayBuffer(MAILBOX_SIZE));
      await startWorker({ ...sharedState, mailbox }, workers);
      pool.#mailboxes.push(mailbox);
    };
    await Promise.allSettled(Array.from({ length: workerCount }, addWorker));
    return pool;
  }

  /** With the calling thread. */
  get threadCount() {
    return this.#mailboxes.length + 1;
  }

  /** @param {(size: number) => number} allocate */
  allocateStacks(allocate) {
    for (const mailbox of this.#mailboxes) mailbox[1] = allocate(STACK_SIZE) + STACK_SIZE;
  }

  /**
   * A whom_threads's `run`, for at most `threadCount` tasks. The calling thread takes task 0.
   * @param {number} taskCount @param {number} task @param {number} job @param {Function} runTask
   */
  runTasks(taskCount, task, job, runTask) {
    const mailboxes = this.#mailboxes.slice(0, taskCount - 1);
    mailboxes.forEach((mailbox, index) => {
      mailbox.set([task, job, index + 1], 2);
      Atomics.store(mailbox, 0, BUSY);
      Atomics.notify(mailbox, 0);
    });
    try {
      runTask(task, job, 0);
    } finally {
      for (const mailbox of mailboxes) while (Atomics.load(mailbox, 0) === BUSY) Atomics.wait(mailbox, 0, BUSY);
    }
    if (mailboxes.some((mailbox) => mailbox[0] === FAILED)) throw new Error("a worker failed to encode its window");
  }
}
