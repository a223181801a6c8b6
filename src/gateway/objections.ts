import { describeFailure, type Failure } from './failure.js';

const MOST_IN_A_ROW = 5;
/** What is wrong lies in this one prompt, and so says nothing of the set-up. */
const ABOUT_THE_PROMPT =
  /too (long|large)|context.(length|size|window)|token count|image|content.?(filter|policy|management)|invalid_prompt|(cyber|bio)_policy|policy_violation/i;

/** Without the numbers and ids that differ from one request to the next. */
const gistOf = (failure: Failure): string => describeFailure(failure).replace(/\w*\d\w*/g, '');

export function isAboutThePrompt({ status, body }: Failure): boolean {
  return status === 413 || ABOUT_THE_PROMPT.test(body);
}

/**
 * The vendor's objections to one client since it was last answered. A client may mend its request, as by leaving out a
 * feature or shortening its history, so it may go on for as long as that changes what the vendor says.
 */
export class Objections {
  private readonly gists: string[] = [];
  private last?: { model: string; gist: string };

  /** `unmended` has, for each model, the objections at which other clients of this vendor ended. */
  constructor(private readonly unmended: Map<string, Set<string>>) {}

  /** Whether it is of no use to let the client try again. */
  isFinal(failure: Failure, model: string): boolean {
    const gist = gistOf(failure);
    const known = this.gists.includes(gist) || this.unmended.get(model)?.has(gist) === true;
    this.gists.push(gist);
    this.last = { model, gist };
    return this.gists.length >= MOST_IN_A_ROW || (known && !isAboutThePrompt(failure));
  }

  answered(model: string): void {
    this.gists.length = 0;
    this.last = undefined;
    this.unmended.delete(model);
  }

  /** The client has ended. */
  close(): void {
    if (!this.last) return;
    const { model, gist } = this.last;
    this.unmended.set(model, (this.unmended.get(model) ?? new Set<string>()).add(gist));
  }
}
