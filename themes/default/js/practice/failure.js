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
