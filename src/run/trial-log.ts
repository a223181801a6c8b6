import type { Step, Transcript } from '../agents/transcript.js';
import { ModelDelays } from '../basics/model-delays.js';
import type { ConversationResult } from '../conversation/conversation-log.js';
import type { TrialError } from '../record/trial.js';
import { NO_USAGE, type Usage } from '../record/usage.js';
import type { ToolsSummary } from '../tools/tools.js';

const MAX_RAW_CHARS = 8 * 1024 * 1024;

/** What is gathered while an agent works, so that a trial that ends in an error still has it. */
export class TrialLog {
  transcript: Transcript = { steps: [], answer: '' };
  undescribed = new Set<string>();
  usage: Usage = NO_USAGE;
  model: string | undefined;
  effort: string | undefined;
  stderrTail: string | undefined;
  /** The time that the agent worked, without waiting for its turn and without grading. */
  durationMs = 0;
  readonly delays = new ModelDelays();
  /** A request that had failed for good in a turn that was then cut off. */
  modelError: TrialError | undefined;
  /** In behavior, once the agent has finished: its files, as `TrialResult` holds them. */
  work: { files: [string, string][]; deleted?: string[]; namesWorkspace?: boolean } = { files: [] };
  /** A conversation with an agent or a bot is graded turn by turn, as it goes. */
  conversation: ConversationResult | undefined;
  tools: { summary(): ToolsSummary | undefined } | undefined;
  /** The hooks of plugins, skills and the workspace that the agent went on without, each as a sentence. */
  failedHooks: string[] = [];
  raw = '';
  linesLeftOut = 0;

  /** The steps of a turn that failed. It may have failed for its endless output, so only the first are kept. */
  addUnfinished(steps: Step[]): void {
    let room = MAX_RAW_CHARS;
    for (const step of steps) {
      room -= JSON.stringify(step).length;
      if (room < 0) return;
      this.transcript.steps.push(step);
    }
  }

  addLine(line: string): void {
    if (this.linesLeftOut === 0 && this.raw.length + line.length < MAX_RAW_CHARS) this.raw += `${line}\n`;
    else this.linesLeftOut++;
  }
}
