// The versions of the correction memory, and the changes that are yet to be applied to it.

import { CancelledError, StartupError } from "./jobs.js";

/** @import { MemoryChange, MemoryVersion } from "./types.js" */

export class MemoryHistory {
  /** Oldest first. @type {MemoryVersion[]} */
  versions = [];
  /** A change stays here until the worker has answered, so a cancelled job is run again. @type {MemoryChange[]} */
  pending = [];
  /** Why the library rejected a change, until it has been displayed. @type {Error | undefined} */
  rejection;

  get current() {
    return this.versions.at(-1);
  }

  get canUndo() {
    return this.versions.length + this.pending.length > 0;
  }

  undo() {
    if (!this.pending.pop()) this.versions.pop();
  }

  /** @param {(change: MemoryChange) => Promise<Uint8Array<ArrayBuffer>>} runChange */
  async applyPending(runChange) {
    while (this.pending.length > 0) {
      const [change] = this.pending;
      try {
        const bytes = await runChange(change);
        const { correctionCount = 0, fileName } = this.current ?? {};
        this.versions.push(
          change.kind === "load"
            ? { bytes, correctionCount: 0, fileName: change.fileName, isInFile: true }
            : { bytes, correctionCount: correctionCount + 1, fileName, isInFile: false },
        );
      } catch (error) {
        if (error instanceof CancelledError || error instanceof StartupError) throw error;
        this.rejection = /** @type {Error} */ (error);
      }
      this.pending.shift();
    }
  }
}
