import { SetupError } from '../../basics/problem.js';

export interface DoctorCheck {
  name: string;
  usable: boolean;
  detail: string;
  remedy?: string;
}

export function failedCheck(name: string, error: unknown): DoctorCheck {
  if (!(error instanceof SetupError)) throw error;
  const [problem] = error.problems;
  return { name, usable: false, detail: problem?.message ?? error.message, remedy: problem?.remedy };
}
