import type { Step, ToolCall } from '../agents/transcript.js';
import type { Evidence } from './evidence.js';

const SHOWS_A_FILE =
  /(?:^|[;&\n('"]|\|\|)[ \t]*(?:cat|head|tail|sed|awk|nl|less|more|bat|e?grep|rg|find|type|Get-Content)\s/;
/** The start of a program, up to the end of its command. Its path may name a skill, though it shows none of its files. */
const RUNS_A_PROGRAM =
  /(?<=^|[;&|\n])[ \t]*(?:(?:python[\d.]*|node|(?:ba|z)?sh|uv|npx|ruby)\s|["']?[\w.~-]*\/)[^;&|\n]*/g;
const NAMES_A_SKILL = /\bskills\b|SKILL\.md/;
/** What readers and searchers put before a line: its number, its file, or both. */
const LINE_PREFIXES = [/^/, /^\s*\d+[\t→:|-]/, /^[^:]+:/, /^.{1,300}?[:-]\d+[:-]/, /^\s*(?:Line |L)\d+:/];

/** Every string and number in a tool's arguments, unescaped. */
function leavesOf(value: unknown): string[] {
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(leavesOf) : [String(value)];
}

/** Lines of the skill's text are removed only from calls that display files. A script may print the same line. */
function showsSkillFile(call: ToolCall, output: string): boolean {
  if (call.name !== 'shell') return NAMES_A_SKILL.test(`${leavesOf(call.input).join('\n')}\n${output}`);
  const command = String(call.input.command);
  // `bash -c "cat …"` and `/bin/sh -lc …` only wrap a command.
  const shown = command.replace(RUNS_A_PROGRAM, (part) => (SHOWS_A_FILE.test(part) ? part : ''));
  const others = leavesOf({ ...call.input, command: '' });
  return SHOWS_A_FILE.test(command) && NAMES_A_SKILL.test([shown, ...others, output].join('\n'));
}

/** All that the agent said and did. The prompt and the skill's own text are not its work, so they are left out. */
export function logsOf({ transcript, skillTexts }: Evidence): string {
  const texts = skillTexts.map((text) => text.trim()).filter(Boolean);
  const skillLines = new Set(texts.flatMap((text) => text.split('\n').map((line) => line.trim())));
  // A file with no heading, such as a version number or a sample of output, may be just what a program prints.
  const wholeFiles = texts.filter((text) => text.includes('\n') && /^(?:#+ |---$)/m.test(text));
  const isSkillLine = (line: string): boolean =>
    LINE_PREFIXES.some((prefix) => skillLines.has(line.replace(prefix, '').trim()));

  const ownOutput = (call: ToolCall, output: string): string[] => {
    const lines = wholeFiles.reduce((rest, text) => rest.replaceAll(text, ''), output).split('\n');
    return showsSkillFile(call, output) ? lines.filter((line) => !isSkillLine(line)) : lines;
  };
  const linesOf = (step: Step): string[] => {
    if (step.kind !== 'tool') return step.kind === 'assistant' ? [step.text] : [];
    // Agents pass the prompt on as a skill's arguments.
    if (step.name === 'skill') return [`${step.nativeName} ${step.input.name}`];
    // Each agent spells a server's tool in its own way, and a suite is written for all of them.
    const names = new Set(step.name.startsWith('mcp__') ? [step.nativeName, step.name] : [step.nativeName]);
    return [[...names, ...new Set(leavesOf(step.input))].join(' '), ...ownOutput(step, step.output ?? '')];
  };
  const lines = transcript.steps.flatMap(linesOf);
  return (lines.includes(transcript.answer) ? lines : [...lines, transcript.answer]).join('\n');
}
