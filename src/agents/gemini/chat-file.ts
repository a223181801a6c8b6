import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import * as z from 'zod';
import { parseJson } from '../../basics/json.js';
import { TrialError } from '../../record/trial.js';
import type { TurnListener } from '../acp/session.js';
import type { SessionSetting } from '../agent.js';
import type { RpcMessage } from '../rpc.js';
import { normalise, type ToolTable } from '../tool-table.js';
import type { TurnLog } from '../turn-log.js';
import { outputOf } from './tool-output.js';

const MAX_READ_BYTES = 64 * 1024 * 1024;

const TOOLS: ToolTable = {
  run_shell_command: ['shell', { cwd: 'dir_path' }],
  read_file: ['read', { path: 'file_path' }],
  write_file: ['write', { path: 'file_path' }],
  replace: ['edit', { path: 'file_path' }],
  list_directory: ['search', { path: 'dir_path' }],
  glob: ['search', { path: 'dir_path' }],
  grep_search: ['search', { path: 'dir_path' }],
  web_fetch: ['fetch'],
  google_web_search: ['web-search'],
  invoke_agent: ['agent'],
  activate_skill: ['skill'],
};

export function spellServerTool(server: string, tool: string): string {
  const name = `${server}_${tool}`.replace(/^(?!mcp_)/, 'mcp_').replace(/[^\w.:-]/g, '_');
  return name.length > 63 ? `${name.slice(0, 30)}...${name.slice(-30)}` : name;
}

const count = z.number().catch(0);
const response = z.object({ output: z.string().optional(), error: z.string().optional() });
const resultSchema = z.object({ id: z.string(), name: z.string().optional(), response });
const resultsSchema = z.array(z.object({ functionResponse: resultSchema.optional() }));
const callSchema = z.object({
  id: z.string(),
  name: z.string(),
  args: z.record(z.string(), z.unknown()),
});
const replySchema = z.object({
  id: z.string(),
  type: z.literal('gemini'),
  content: z.string().catch(''),
  model: z.string().optional(),
  tokens: z.object({ input: count, output: count, cached: count, thoughts: count }).nullish(),
  toolCalls: z.array(callSchema).default([]),
});

const entrySchema = z.union([replySchema, z.object({ type: z.literal('user'), content: resultsSchema })]);
const updateSchema = z.object({ update: z.object({ sessionUpdate: z.string() }) });

function readFrom(file: string, offset: number): Buffer {
  const descriptor = openSync(file, 'r');
  try {
    const size = Math.max(0, fstatSync(descriptor).size - offset);
    if (size > MAX_READ_BYTES) throw new TrialError('crash', "Gemini CLI's record of one step is too large to read.");
    const bytes = Buffer.alloc(size);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, size, offset));
  } finally {
    closeSync(descriptor);
  }
}

function noteResults(parts: z.infer<typeof resultsSchema>, turnLog: TurnLog, subagent = ''): void {
  for (const { id, name = id, response } of parts.flatMap((part) => part.functionResponse ?? [])) {
    const text = outputOf(name, response);
    const exited = name.startsWith('run_shell_command') && /^Exit Code: [1-9]\d*$/m.test(text);
    turnLog.finish(subagent + id, text, response.error !== undefined || exited);
    const pid = /Command (?:moved to background \(|is running in background\. )PID: (\d+)/.exec(text)?.[1];
    if (pid) turnLog.leftRunning(subagent + id, pid);
    if (response.error === undefined) turnLog.readLater(subagent + id, 'read_background_output', 'pid');
  }
}

/**
 * Gemini CLI's events give a tool call's title, but neither its arguments nor its result. Its record of the chat has
 * both, and has each call before it asks for permission. A reply is written again whenever it has changed.
 */
export class ChatFile {
  private readonly offsets = new Map<string, number>();
  private readonly said = new Set<string>();
  private readonly counted = new Set<string>();

  constructor(
    private readonly setting: SessionSetting,
    private readonly serverTools: ToolTable,
  ) {}

  listen(turnLog: TurnLog, sessionId: string): TurnListener {
    let file: string | undefined;
    let called = false;
    let answered = false;
    const handle = (message: RpcMessage): boolean => {
      const kind = updateSchema.safeParse(message.params).data?.update.sessionUpdate;
      called ||= kind === 'tool_call';
      if (kind?.endsWith('_chunk')) return false;
      file ??= this.find(sessionId);
      if (!file) return false;
      const entries = this.readNew(file);
      for (const entry of entries) {
        if (entry.type === 'gemini') this.note(entry, turnLog);
        else {
          this.noteSubagents(join(dirname(file), sessionId), turnLog);
          noteResults(entry.content, turnLog);
        }
        answered = entry.type === 'gemini' && entry.toolCalls.length === 0;
      }
      // A reply that Gemini CLI threw away is not recorded, and its turn is reported as finished.
      const isOver = message.method === undefined;
      return entries.some(({ type }) => type === 'gemini') || (isOver && !called);
    };
    return { handle, failure: () => (answered ? undefined : "the model's reply was empty, malformed or blocked.") };
  }

  private find(sessionId: string): string | undefined {
    const cwd = join(this.setting.home, '.gemini/tmp');
    const pattern = `*/chats/session-*-${sessionId.slice(0, 8)}.jsonl`;
    return globSync(pattern, { cwd, absolute: true, dot: true, followSymbolicLinks: false })[0];
  }

  private readNew(file: string): z.infer<typeof entrySchema>[] {
    const offset = this.offsets.get(file) ?? 0;
    const bytes = readFrom(file, offset);
    const end = bytes.lastIndexOf('\n') + 1;
    this.offsets.set(file, offset + end);
    const lines = bytes.toString('utf8', 0, end).split('\n');
    return lines.flatMap((line) => entrySchema.safeParse(parseJson(line)).data ?? []);
  }

  private note({ id, content, model, tokens, toolCalls }: z.infer<typeof replySchema>, turnLog: TurnLog): void {
    turnLog.model ??= model;
    if (content && !this.said.has(id)) {
      this.said.add(id);
      turnLog.say(content);
    }
    if (tokens && !this.counted.has(id)) {
      this.counted.add(id);
      const output = tokens.output + tokens.thoughts;
      turnLog.count({ input: tokens.input, output, cacheRead: tokens.cached, cacheWrite: 0 });
    }
    this.noteCalls(toolCalls, turnLog);
  }

  /** A subagent's calls are in no event, only in a record of its own. Their ids are unique only within that. */
  private noteSubagents(cwd: string, turnLog: TurnLog): void {
    for (const file of globSync('*.jsonl', { cwd, absolute: true, followSymbolicLinks: false })) {
      for (const entry of this.readNew(file)) {
        if (entry.type === 'gemini') this.noteCalls(entry.toolCalls, turnLog, file);
        else noteResults(entry.content, turnLog, file);
      }
    }
  }

  private noteCalls(toolCalls: z.infer<typeof callSchema>[], turnLog: TurnLog, subagent = ''): void {
    for (const { id, name, args } of toolCalls) {
      // This is how a subagent replies, and the call that started it has that as its output.
      if (subagent && name === 'complete_task') continue;
      // This tool takes its address inside a prompt.
      const url = name === 'web_fetch' && /https?:\/\/\S*[^\s.,;)]/.exec(String(args.prompt))?.[0];
      turnLog.rule(
        subagent + id,
        normalise({ ...this.serverTools, ...TOOLS }, name, url ? { url, ...args } : args, this.setting.workspace),
        subagent !== '',
      );
    }
  }
}
