import { SetupError } from '../../basics/problem.js';

export interface Checkup {
  name: string;
  usable: boolean;
  detail: string;
  remedy?: string;
}

export function failed(name: string, error: unknown): Checkup {
  if (!(error instanceof SetupError)) throw error;
  const [problem] = error.problems;
  return { name, usable: false, detail: problem?.message ?? error.message, remedy: problem?.remedy };
}
