import { describeFailure, type Failure } from './failure.js';

const MOST_IN_A_ROW = 5;
/** What is wrong lies in this one prompt, and so says nothing of the set-up. */
const ABOUT_THE_PROMPT =
  /too (long|large)|context.(length|size|window)|token count|image|content.?(filter|policy|management)|invalid_prompt|(cyber|bio)_policy|policy_violation/i;

/** Without the numbers and ids that differ from one request to the next. */
const signatureOf = (failure: Failure): string => describeFailure(failure).replace(/\w*\d\w*/g, '');

export function isAboutThePrompt({ status, body }: Failure): boolean {
  return status === 413 || ABOUT_THE_PROMPT.test(body);
}

/**
 * The 4xx replies that one client has had since its last answer. A client may correct its request, as by leaving out
 * a feature or shortening its history, so it may go on for as long as the vendor's error keeps changing.
 */
export class Rejections {
  private readonly signatures: string[] = [];
  private last?: { model: string; signature: string };

  /** `finalRejections` has, for each model, the rejections that made other clients of this vendor give up. */
  constructor(private readonly finalRejections: Map<string, Set<string>>) {}

  /** Whether it is of no use to let the client try again. */
  isFinal(failure: Failure, model: string): boolean {
    const signature = signatureOf(failure);
    const known = this.signatures.includes(signature) || this.finalRejections.get(model)?.has(signature) === true;
    this.signatures.push(signature);
    this.last = { model, signature };
    return this.signatures.length >= MOST_IN_A_ROW || (known && !isAboutThePrompt(failure));
  }

  answered(model: string): void {
    this.signatures.length = 0;
    this.last = undefined;
    this.finalRejections.delete(model);
  }

  /** The client has ended. */
  close(): void {
    if (!this.last) return;
    const { model, signature } = this.last;
    this.finalRejections.set(model, (this.finalRejections.get(model) ?? new Set<string>()).add(signature));
  }
}
