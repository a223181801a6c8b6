import { messageOf } from '../basics/problem.js';
import { TrialError } from '../record/trial.js';
import type { Answer } from '../suites/mocks/mocks.js';

const MAX_UNMATCHED = 20;
const SHOWN_CHARS = 200;

/** Picks the answers of one trial's mocks, and remembers the calls that had none. */
export class Answers {
  readonly unmatched = new Set<string>();
  /** Set once a mock's pattern could not be tried. */
  failure: TrialError | undefined;
  private readonly uses = new Map<Answer, number>();

  /** Whether an answer that is given only so many times has been given. */
  get isDrawnOn(): boolean {
    return [...this.uses.keys()].some(({ times }) => times !== undefined);
  }

  /** Gives the answer to `call`, or else the message that says that there is none. */
  pick<T extends Answer>(call: string, answers: T[], matches: (answer: T) => boolean): T | string {
    const shown = call.length > SHOWN_CHARS ? `${call.slice(0, SHOWN_CHARS)}…` : call;
    const usesOf = (answer: T): number => this.uses.get(answer) ?? 0;
    try {
      const answer = answers.find((each) => usesOf(each) < (each.times ?? Infinity) && matches(each));
      if (answer) {
        this.uses.set(answer, usesOf(answer) + 1);
        return answer;
      }
    } catch (error) {
      this.failure ??= new TrialError('fixture', `A mock could not answer \`${shown}\`. ${messageOf(error)}`);
    }
    if (this.unmatched.size < MAX_UNMATCHED) this.unmatched.add(shown);
    return `skill-evals: No mock matches this call: ${shown}`;
  }
}
