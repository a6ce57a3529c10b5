// Dispatches jobs to the worker. Only the latest result is needed, so a new job cancels the previous one.

// Terminating the worker discards its model, so a cancelled job gets this long to finish.
const CANCEL_TIMEOUT_MS = 500;

/**
 * @typedef {{ kind: string, model: string } & Record<string, unknown>} Job
 * @typedef {{ job: Job, resolve: (result: any) => void, reject: (error: Error) => void, isCancelled?: boolean }} Entry
 * @typedef {{ activity?: string, fraction?: number, loading?: boolean, result?: unknown, error?: string, isStartup?: boolean }} Reply
 */

export class CancelledError extends Error {}

/** The library or a model could not be loaded, so the same job may succeed later. */
export class StartupError extends Error {}

export class JobQueue {
  #onProgress;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Entry | undefined} */
  #running;
  /** @type {Entry | undefined} */
  #waiting;
  /** @type {number | undefined} */
  #timer;
  #loading = false;

  /** @param {(activity: string, fraction?: number) => void} onProgress */
  constructor(onProgress) {
    this.#onProgress = onProgress;
  }

  /** @param {Job} job @returns {Promise<any>} */
  run(job) {
    this.cancelPending();
    return new Promise((resolve, reject) => {
      this.#waiting = { job, resolve, reject };
      if (!this.#running) this.#startNext();
      else this.#timer ??= setInterval(() => this.#terminateUnlessLoading(), CANCEL_TIMEOUT_MS);
    });
  }

  cancel() {
    this.cancelPending();
    this.#terminateWorker();
  }

  /** Rejects the running and the waiting job with `CancelledError`, without terminating the worker. */
  cancelPending() {
    if (this.#running) this.#running.isCancelled = true;
    for (const entry of [this.#running, this.#waiting]) entry?.reject(new CancelledError());
    this.#waiting = undefined;
  }

  #terminateUnlessLoading() {
    if (!this.#loading || this.#waiting?.job.model !== this.#running?.job.model) this.#terminateWorker();
  }

  #terminateWorker() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#startNext();
  }

  #startNext() {
    clearInterval(this.#timer);
    [this.#running, this.#waiting, this.#timer] = [this.#waiting, undefined, undefined];
    if (!this.#running) return;
    this.#worker ??= this.#createWorker();
    this.#worker.postMessage(this.#running.job);
  }

  #createWorker() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => worker === this.#worker && this.#handleReply(data);
    worker.onerror = () => {
      this.#running?.reject(new StartupError("the library did not start in this browser"));
      this.#terminateWorker();
    };
    return worker;
  }

  /** @param {Reply} reply */
  #handleReply({ activity, fraction, loading = false, result, error, isStartup }) {
    if (!this.#running) return;
    this.#loading = loading;
    if (activity) {
      if (!this.#running.isCancelled || loading) this.#onProgress(activity, fraction);
      return;
    }
    if (error) this.#running.reject(isStartup ? new StartupError(error) : new Error(error));
    else this.#running.resolve(result);
    this.#startNext();
  }
}
