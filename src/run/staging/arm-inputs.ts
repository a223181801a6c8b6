import { digestOf } from '../../basics/digest.js';
import { memoize } from '../../basics/memoize.js';
import { isUnder } from '../../basics/paths.js';
import { formatProblem, messageOf } from '../../basics/problem.js';
import type { InputComparer } from '../../plan/inputs/compare.js';
import type { Files } from '../../plan/inputs/fingerprints.js';
import type { SkillEdits } from '../../plan/inputs/skill-edits.js';
import { ARM_PARTS, type PartName, type TrialInputs, trialInputs } from '../../plan/inputs/trial-inputs.js';
import type { PlannedCase } from '../../plan/plan.js';
import type { CaseFacts } from '../../record/case-result.js';
import { type Arm, TrialError } from '../../record/trial.js';
import { skillFileOf } from '../../skills/read-skill.js';

export interface HashedInputs extends TrialInputs {
  /** Of all that decides what the agent does. */
  digest: string;
  /** Of that, and of the slash commands that no text names. Those select no case, but the model may choose one. */
  cacheDigest: string;
  /** Of what only decides how that is graded. */
  gradingDigest: string;
  /** Of the case alone, which is the same on every arm. */
  caseDigest: string;
}

/** The installed plugins' slash commands, and what each leads to. */
function commandsOf({ plugins }: TrialInputs): Files[] {
  return [...plugins.keys()].flatMap((plugin) =>
    plugin
      .filesOf('commands')
      .map(plugin.ofCallable)
      .flatMap((files) => [files, plugin.meantBy(files)]),
  );
}

/** Hashes each trial's inputs, once, and refuses an arm that is not whole. */
export class ArmInputs {
  private readonly builtFor = memoize((_: CaseFacts) => new Map<string, HashedInputs>());

  constructor(private readonly comparer?: InputComparer) {}

  /** Throws `TrialError` where the case cannot be staged on this arm. */
  of(planned: PlannedCase, arm: Arm, edits?: SkillEdits): HashedInputs {
    const arms = this.builtFor(planned.facts);
    const key = `${arm} ${edits?.id}`;
    const inputs = arms.get(key) ?? this.build(planned, arm, edits);
    arms.set(key, inputs);
    return inputs;
  }

  private build(planned: PlannedCase, arm: Arm, edits?: SkillEdits): HashedInputs {
    let fault: string | undefined;
    try {
      const inputs = trialInputs(planned, arm, edits?.files);
      fault = inputs.fault ?? (arm === 'base' ? this.whyNotWhole(planned, inputs) : undefined);
      const { fingerprints } = inputs.contents;
      const digest = (names: PartName[]): string =>
        digestOf(
          names.map((name) => [inputs.parts[name]?.values, inputs.parts[name]?.files?.map(fingerprints.ofList)]),
        );
      if (!fault) {
        const [asked, gradingDigest] = [digest(['asked']), digest(['expected', 'checks'])];
        const caseDigest = digestOf(asked, gradingDigest);
        const whole = digestOf(asked, digest([...ARM_PARTS]));
        const commands = planned.facts.mode === 'behavior' ? commandsOf(inputs).map(fingerprints.ofList) : [];
        return { ...inputs, digest: whole, cacheDigest: digestOf(whole, commands), gradingDigest, caseDigest };
      }
    } catch (error) {
      fault = messageOf(error);
    }
    throw new TrialError('fixture', `The case cannot be staged${arm === 'base' ? ' on the base' : ''}: ${fault}`);
  }

  /** A base that lacks something would fail too, and the change would pass as "already failing". */
  private whyNotWhole(planned: PlannedCase, base: TrialInputs): string | undefined {
    const [fault] = planned.column.base?.faults ?? [];
    if (fault) return formatProblem(fault);
    const head = trialInputs(planned, 'head');
    if (this.comparer?.differing(['mounted'], head, base).length) {
      return 'the change edits a file under `mount`, which shows only the checkout. List it under `shared` instead.';
    }
    const missing = [...(base.contents.project.missing ?? [])];
    if (missing.length === 0) return undefined;
    const lists = [head, base].flatMap(({ parts }) => Object.values(parts).flatMap(({ files = [] }) => files));
    const paths = [
      ...lists.flat().flatMap((file) => ('path' in file ? file.path : [])),
      ...base.skills.map(({ path }) => skillFileOf(path)),
    ];
    const homes = planned.facts.mode === 'behavior' ? base.skills.map(({ path }) => path) : [];
    const isNeeded = (gap: string): boolean =>
      paths.some((path) => isUnder(path, gap)) ||
      homes.some((home) => home !== '.' && isUnder(gap, home) && !base.contents.evals.has(gap));
    return missing.find(([gap]) => isNeeded(gap))?.[1];
  }
}
