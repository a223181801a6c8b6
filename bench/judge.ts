// How often a judge agrees with labelled answers, through the product's own prompt, gateway and reading of replies.
//   npx tsx bench/judge.ts LABELS.json JUDGE_URL MODEL
// LABELS.json is {"tuples": [{"id", "user_message", "response", "criteria", "human_label": "YES" | "NO"}]}.
// The figures go to standard output, and a line of JSON for each item, with the judge's replies, to standard error.
import { readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import * as z from 'zod';
import { messageOf } from '../src/basics/problem.js';
import { startGateway } from '../src/gateway/start.js';
import { grade } from '../src/grade/grade.js';
import { NOT_QUOTED } from '../src/grade/quotation.js';
import type { Model } from '../src/models/model.js';
import { chooseJudge, openModel } from '../src/models/open-model.js';
import { settingsSchema } from '../src/options/schema.js';
import { NO_USAGE } from '../src/record/usage.js';

const itemSchema = z.object({
  id: z.string(),
  user_message: z.string(),
  response: z.string(),
  criteria: z.string(),
  human_label: z.enum(['YES', 'NO']),
});
type Item = z.infer<typeof itemSchema>;

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

function readItems(file: string): Item[] {
  try {
    return z
      .object({ tuples: z.array(itemSchema).min(1) })
      .parse(JSON.parse(new TextDecoder().decode(readFileSync(file)))).tuples;
  } catch (error) {
    return refuse(
      `${file} is not a file of labels: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`,
    );
  }
}

async function judgeItem(model: Model, { id, user_message: prompt, response: answer, criteria, human_label }: Item) {
  const replies: string[] = [];
  let asked = 0;
  const judge: Model = {
    id: model.id,
    async ask(question, signal) {
      asked++;
      const reply = await model.ask(question, signal);
      replies.push(reply.text);
      return reply;
    },
  };
  const noFiles = { workspace: tmpdir(), files: [], changed: [], deleted: [], skillTexts: [] };
  const { checks } = await grade(
    [{ kind: 'judged', text: criteria, negate: false }],
    { ...noFiles, prompt, transcript: { steps: [], answer }, usage: NO_USAGE, durationMs: 0 },
    {
      judge,
      votes: 1,
      exact: false,
      custom: {},
      runCommand: () => Promise.reject(new Error('No check here runs a command.')),
      redact: (text) => text,
      signal: new AbortController().signal,
    },
  );
  return { id, label: human_label, ...checks[0], asked, replies };
}

const [file, judgeUrl, judgeModel] = process.argv.slice(2);
if (!judgeModel) refuse('Usage: npx tsx bench/judge.ts LABELS.json JUDGE_URL MODEL');
const items = readItems(file);
const { env } = process;
const settings = settingsSchema.parse({ judgeUrl, judgeModel });
const gateway = await startGateway({ credentials: {}, settings, env, onHalt() {}, debug() {} });
const results: Awaited<ReturnType<typeof judgeItem>>[] = [];
try {
  const model = openModel(chooseJudge(settings, undefined, env) ?? refuse('There is no judge.'), gateway);
  for (const item of items) {
    results.push(await judgeItem(model, item));
    console.error(JSON.stringify(results.at(-1)));
  }
} catch (error) {
  refuse(messageOf(error));
} finally {
  await gateway.close();
}

type Result = (typeof results)[number];
const count = (among: Result[], test: (result: Result) => unknown) => among.filter(test).length;
const total = (of: (result: Result) => number) => results.reduce((sum, result) => sum + of(result), 0);

console.log(
  `Judge: ${judgeModel}\n\n| Label | Items | Agreed | Disagreed | Undecided |\n| --- | --- | --- | --- | --- |`,
);
for (const [label, outcomes] of Object.entries({ YES: ['passed', 'failed'], NO: ['failed', 'passed'] })) {
  const own = results.filter((result) => result.label === label);
  const counts = [...outcomes, 'errored'].map((outcome) => count(own, (result) => result.outcome === outcome));
  console.log(`| ${[label, own.length, ...counts].join(' | ')} |`);
}
// An item has one sentence, so a reply either decides it or could not be read as a decision.
const decided = count(results, ({ outcome }) => outcome !== 'errored');
const replies = total((result) => result.replies.length);
const invented = count(results, ({ reason }) => reason?.includes(NOT_QUOTED));
console.log(`\nReplies that could not be read: ${replies - decided} of ${replies}`);
console.log(`Questions with no reply (a refusal, an outage, a time-out): ${total(({ asked }) => asked) - replies}`);
console.log(
  `Decisions with a quotation from the evidence: ${count(results, ({ evidence }) => evidence)} of ${decided}`,
);
console.log(`Decisions with a quotation that is not in it: ${invented} of ${decided}`);
