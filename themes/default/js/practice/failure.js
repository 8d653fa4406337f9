/** A run that ended for a reason other than the program's own result. */
export class Failure extends Error {
  /**
   * @param {"unreachable" | "altered" | "not-vendored" | "no-start" | "crashed" | "timeout" | "stopped"} kind
   * @param {string} [subject] the file or package concerned
   */
  constructor(kind, subject = "") {
    super(`${kind} ${subject}`.trim());
    this.kind = kind;
    this.subject = subject;
  }
}

/**
 * Settles as `work` does, unless the signal or the time limit comes first.
 * @template T @param {Promise<T>} work @param {AbortSignal | null} signal @param {number} [seconds]
 * @returns {Promise<T>}
 */
export function within(work, signal, seconds) {
  return new Promise((resolve, reject) => {
    const timer = seconds ? setTimeout(() => reject(new Failure("timeout")), seconds * 1000) : 0;
    const stop = () => reject(new Failure("stopped"));
    if (signal?.aborted) stop();
    signal?.addEventListener("abort", stop);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/**
 * For work that comes before any of the learner's code, whose failure must not be laid on that code.
 * @template T @param {Promise<T>} work @param {number} [seconds] @returns {Promise<T>}
 */
export const starting = (work, seconds) =>
  within(work, null, seconds).catch((error) => {
    if (!(error instanceof Failure)) throw new Failure("no-start", String(error));
    if (error.kind === "timeout" || error.kind === "crashed") throw new Failure("no-start", error.subject);
    throw error;
  });
