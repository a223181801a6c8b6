import type { Check, CheckOf, SingleCheck } from '../suites/check.js';
import { checkAnswer, mayNeedJudge } from './answer.js';
import { checkCallOrder, checkCalls } from './call-patterns.js';
import { checkCommand, checkCustom, checkScript } from './code.js';
import { checkFile, checkGlob, checkJson, checkJsonSchema, checkText } from './content.js';
import { type Criterion, majorityOf, type PendingCheck, quote, type Scored } from './decision.js';
import {
  describeCall,
  describeCalls,
  describeCommand,
  describeGlob,
  describeMetric,
  describeTest,
  must,
} from './describe-check.js';
import type { Evidence, Grading } from './evidence.js';
import { logsOf } from './logs.js';
import { checkLimit, checkMetric, checkScale } from './measures.js';
import { checkFired } from './skill-loading.js';
import { checkTool, checkToolOrder } from './tool-calls.js';
import { checkTrialText, SUBJECTS } from './trial-text.js';

interface CheckKind<C> {
  /** What it expects, as a sentence. */
  describe(check: C): string;
  /** Throws where it cannot be decided. */
  decide(check: C, evidence: Evidence, grading: Grading): Scored | PendingCheck | Promise<Scored>;
  needsJudge?(check: C, exact: boolean): boolean;
}

const ONLY_A_PERSON = 'Only a person can decide it. Mark it in the report, then run `review`.';
const ORDERS = { some: 'Tools', first: 'Tools', only: 'Only these tools' };

function checkSentence({ text, negate }: CheckOf<'judged'>): PendingCheck {
  const criterion: Criterion = { form: negate ? 'forbidden' : 'required', text };
  return { criteria: [criterion], settle: (votesOn) => majorityOf(votesOn(criterion)) };
}

const KINDS: { [Kind in SingleCheck['kind']]: CheckKind<CheckOf<Kind>> } = {
  judged: {
    describe: ({ text, negate }) => (negate ? `Must not happen: ${text}` : text),
    decide: checkSentence,
    needsJudge: () => true,
  },
  scale: {
    describe: ({ text, min }) => `A score of at least ${min} of 5: ${text}`,
    decide: checkScale,
    needsJudge: () => true,
  },
  output: {
    describe: (check) => `The answer ${describeTest(check)}`,
    decide: (check, { transcript }) => checkText(check, 'The answer', transcript.answer),
  },
  logs: {
    describe: (check) => `The transcript ${describeTest(check)}`,
    decide: (check, evidence) => checkText(check, 'The transcript', logsOf(evidence)),
  },
  text: { describe: (check) => `${SUBJECTS[check.of]} ${describeTest(check)}`, decide: checkTrialText },
  file: {
    describe: ({ path, match, negate, times }) =>
      `The file ${path} ${match ? describeTest({ match, negate, times }) : `${must({ negate })} exist`}`,
    decide: checkFile,
  },
  glob: { describe: describeGlob, decide: checkGlob },
  json: {
    describe: (check) => `The JSON in ${check.file ?? 'the answer'} ${must(check)} have ${quote(check.fields)}`,
    decide: checkJson,
  },
  'json-schema': {
    describe: (check) => `The JSON in ${check.file ?? 'the answer'} ${must(check)} fit ${quote(check.schema)}`,
    decide: checkJsonSchema,
  },
  tool: {
    describe: (check) =>
      `The tool ${check.name} ${must(check)} be called${check.args ? ` with ${quote(check.args)}` : ''}`,
    decide: (check, { transcript }, { refersTo }) => checkTool(check, transcript, refersTo),
  },
  'tool-order': {
    describe: (check) => `Tools ${must(check)} be called in the order ${check.names.join(', ')}`,
    decide: (check, { transcript }) => checkToolOrder(check, transcript),
  },
  calls: {
    describe: describeCalls,
    decide: (check, { transcript }, { refersTo }) => checkCalls(check, transcript, refersTo),
  },
  'call-order': {
    describe: ({ calls, mode }) =>
      `${ORDERS[mode]} must ${mode === 'first' ? 'first ' : ''}be called in the order ${calls.map(describeCall).join(', ')}`,
    decide: (check, { transcript }, { refersTo }) => checkCallOrder(check, transcript, refersTo),
  },
  fired: {
    describe: (check) => `The skill ${check.name} ${must(check)} fire`,
    decide: (check, { transcript }, { refersTo }) => checkFired(check, transcript, refersTo),
  },
  command: { describe: describeCommand, decide: (check, _, grading) => checkCommand(check, grading) },
  script: { describe: ({ label }) => label, decide: checkScript },
  limit: {
    describe: ({ measure, max }) =>
      `The trial must take at most ${measure === 'cost' ? `$${max}` : `${max} ${measure}`}`,
    decide: checkLimit,
  },
  answer: {
    describe: ({ expected }) => `The answer must agree with ${quote(expected)}`,
    decide: (check, { transcript }, { exact }) => checkAnswer(check, transcript.answer, exact),
    needsJudge: (check, exact) => !exact && mayNeedJudge(check),
  },
  metric: {
    describe: describeMetric,
    decide: checkMetric,
    needsJudge: ({ measure }) => measure === 'boolean' || measure === 'score',
  },
  manual: {
    describe: ({ text }) => text,
    decide: ({ why }) => ({ outcome: 'ungraded', reason: why ?? ONLY_A_PERSON }),
  },
  custom: { describe: ({ name }) => `The check ${name} must pass`, decide: checkCustom },
};

export function kindOf(check: SingleCheck): CheckKind<SingleCheck> {
  return KINDS[check.kind];
}

/** What a check expects, as a sentence. */
export function describeCheck(check: Check): string {
  if (check.kind !== 'group') return kindOf(check).describe(check);
  const { rule, checks, within: { turn, by } = {} } = check;
  if (typeof rule === 'object') return `The weighted score must be at least ${rule.threshold}`;
  const where = [turn !== undefined && `In turn ${turn + 1}: `, by && `Of the ${by}'s own steps: `].filter(Boolean);
  return where.join('') + checks.map(describeCheck).join(rule === 'all' ? '; and: ' : '; or: ');
}
