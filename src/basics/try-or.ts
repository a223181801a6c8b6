/** For a question to the system, or a parse, whose failure only means that there is no answer. */
export function tryOr<T>(work: () => T, fallback: T): T {
  try {
    return work();
  } catch {
    return fallback;
  }
}
