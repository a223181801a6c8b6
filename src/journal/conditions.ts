/** What a case's trials ran under, beside its files. A run record has it after the case's digest, and a journal apart. */
export interface Conditions {
  caseDigest?: string;
  /** The operating system. */
  system?: string;
  /** The digest of the options that shape a trial. */
  options?: string;
}

export function withConditions({ caseDigest, system, options }: Required<Conditions>): string {
  return `${caseDigest} ${system} ${options}`;
}

export function conditionsIn(text: string | undefined): Conditions {
  const [caseDigest, system, options] = text?.split(' ') ?? [];
  return { caseDigest, system, options };
}
