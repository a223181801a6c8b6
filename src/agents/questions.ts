import type { Reply, Session, Turn } from './agent.js';
import type { Step } from './transcript.js';

/** What an agent is told where a case has nobody to answer its question. */
export const NO_ANSWER = 'Nobody is here to answer. Choose what seems best and go on.';

interface Question {
  text: string;
  steps: Step[];
  answer(text: string): void;
}

/** One `send` of the agent's own session, which its questions cut into several turns. */
class DividedTurn {
  private readonly questions: Question[] = [];
  private readonly reported = new Set<Step>();
  private readonly ending = new AbortController();
  private readonly reply: Promise<Reply>;
  private onQuestion = (): void => {};
  private stepsSoFar = (): Step[] => [];

  constructor(
    session: Session,
    private current: Turn,
  ) {
    this.reply = session.send({
      ...current,
      signal: this.ending.signal,
      log: (line) => this.current.log(line),
      follow: (stepsSoFar) => {
        this.stepsSoFar = stepsSoFar;
      },
      answer: (text, steps = []) =>
        new Promise((answer) => {
          this.questions.push({ text, steps, answer });
          this.onQuestion();
        }),
    });
  }

  /** Answers the open question with the turn's prompt. */
  resume(turn: Turn): Promise<Reply> {
    this.current = turn;
    this.questions.shift()?.answer(turn.prompt);
    return this.untilPause();
  }

  async untilPause(): Promise<Reply> {
    const { signal } = this.current;
    this.current.follow?.(() => this.unreported(this.stepsSoFar()));
    const abort = (): void => this.ending.abort(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    const asked = new Promise<Reply>((resolve) => {
      this.onQuestion = (): void => {
        const [question] = this.questions;
        if (question) resolve({ steps: question.steps, answer: question.text, awaitsAnswer: true });
      };
      this.onQuestion();
    });
    const reply = await Promise.race([this.reply, asked]).finally(() => signal.removeEventListener('abort', abort));
    const steps = this.unreported(reply.steps);
    for (const step of steps) this.reported.add(step);
    // What it said before a question is no reply to the answer.
    const isStale =
      !reply.awaitsAnswer && steps.length < reply.steps.length && steps.every(({ kind }) => kind === 'tool');
    return { ...reply, steps, answer: isStale ? '' : reply.answer };
  }

  private unreported(steps: Step[]): Step[] {
    return steps.filter((step) => !this.reported.has(step));
  }
}

/**
 * A session in which a question that the agent asks with a tool ends the turn, as one in its reply would, and the next
 * prompt is the answer. So the time and the work before and after a question belong to different turns.
 */
export function pausingAtQuestions(session: Session): Session {
  let paused: DividedTurn | undefined;
  return {
    async send(turn: Turn): Promise<Reply> {
      const resumed = paused;
      paused = undefined;
      const divided = resumed ?? new DividedTurn(session, turn);
      const reply = await (resumed ? divided.resume(turn) : divided.untilPause());
      if (reply.awaitsAnswer) paused = divided;
      return reply;
    },
    close: (): Promise<void> => session.close(),
  };
}
