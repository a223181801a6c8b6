import { createHash, randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { resultsFolder } from '../basics/cache-folder.js';
import { digestOf } from '../basics/digest.js';
import { tryOr } from '../basics/try-or.js';
import type { SharedResult } from '../journal/shared-results.js';
import { armKey, gradingKey, isCacheable, type KeyContext, trialKey } from '../plan/keys.js';
import { onArm } from '../plan/plan.js';
import { RESULT_LIFETIME_MS } from '../record/trial.js';
import { hasCustomCheck } from '../suites/suite-case.js';
import type { ArmInputs } from './staging/arm-inputs.js';
import { trialResultSchema } from './trial-result.js';
import type { TrialRequest } from './trial-runner.js';

const ENTRY_NAME = /^[0-9a-f]{64}\.entry/;

/** No grading key equals it, so such an entry is always graded afresh. */
const NOT_GRADED = 'not graded';

const entrySchema = z.object({
  ranAt: z.number(),
  gradedAt: z.number().optional(),
  grading: z.string(),
  result: trialResultSchema,
});
/** `grading` is the key of the checks and the judge that gave the outcome. */
type CacheEntry = z.infer<typeof entrySchema>;

function checksum(key: string, body: string): string {
  return createHash('sha256').update(key).update(body).digest('hex');
}

/** Trial results by content key. Whatever goes wrong with an entry is a miss, never an error. */
export class ResultCache {
  private written = false;
  private readonly folder: string;
  private readonly ignored = new Set<string | undefined>();

  constructor(
    private readonly context: KeyContext,
    private readonly inputs: ArmInputs,
    private readonly shared?: Map<string, SharedResult>,
  ) {
    this.folder = resultsFolder(context.env);
  }

  /** Undefined for a trial that is never cached. */
  keyOf({ planned, position, edits }: TrialRequest): string | undefined {
    const onOwnArm = onArm(planned, position.arm);
    if (!isCacheable(onOwnArm, this.context.settings)) return undefined;
    const own = armKey(onOwnArm, this.inputs.of(planned, position.arm, edits).cacheDigest, this.context);
    const partner = position.arm === 'base' ? 'head' : 'base';
    const other = (): string =>
      armKey(onArm(planned, partner), this.inputs.of(planned, partner).cacheDigest, this.context);
    const isPaired = position.stage === 'follow-up' && planned.facts.comparable;
    return trialKey(position, own, isPaired ? tryOr(other, '') : undefined, edits?.id);
  }

  /**
   * The key of a result that has no transcript, and so cannot be graded again. Undefined where the run shares none, and
   * for a custom check, whose code may have changed in ways that no key can tell.
   */
  sharedKeyOf(request: TrialRequest): string | undefined {
    const { planned, position, edits } = request;
    const key = this.shared && this.keyOf(request);
    const isRouting = planned.facts.mode === 'routing';
    if (!key || (!isRouting && hasCustomCheck(planned.case))) return undefined;
    const { gradingDigest } = this.inputs.of(planned, position.arm, edits);
    const grading = isRouting ? gradingDigest : gradingKey(onArm(planned, position.arm), gradingDigest, this.context);
    return digestOf(key, grading, process.platform).slice(0, 32);
  }

  readShared(request: TrialRequest): SharedResult | undefined {
    const key = this.sharedKeyOf(request);
    return key && !this.ignored.has(this.keyOf(request)) ? this.shared?.get(key) : undefined;
  }

  /** A quick guess, for the forecast. */
  holds(request: TrialRequest): boolean {
    const key = this.keyOf(request);
    return key !== undefined && (this.isFresh(this.fileOf(key)) || this.readShared(request) !== undefined);
  }

  /** Makes this trial a miss for the rest of the run. */
  ignore(request: TrialRequest): void {
    this.ignored.add(this.keyOf(request));
  }

  async read(key: string): Promise<CacheEntry | undefined> {
    // A miss waits on nothing, which keeps trials in their order.
    if (this.ignored.has(key) || !this.isFresh(this.fileOf(key))) return undefined;
    const entry = await this.load(key, entrySchema);
    return entry && Date.now() - entry.ranAt < RESULT_LIFETIME_MS ? entry : undefined;
  }

  /**
   * An error is never kept as a result. Where only the grading failed or was stopped, and the agent's work can be
   * rebuilt, that work is kept for the next run to grade.
   */
  async write(key: string, entry: CacheEntry): Promise<void> {
    const { trial, deleted } = entry.result;
    const errored = trial.outcome === 'errored';
    if (errored && !(deleted && (trial.error?.kind === 'judge' || trial.error?.kind === 'stopped'))) return;
    await this.save(key, errored ? { ...entry, grading: NOT_GRADED } : entry);
  }

  /** For a model's answer that is no trial. */
  async remember<T>(key: string, schema: z.ZodType<T>, make: () => Promise<T>): Promise<T> {
    if (!this.context.settings.cache) return make();
    const known = await this.load(key, schema);
    const value = known ?? (await make());
    if (known === undefined) await this.save(key, value);
    return value;
  }

  private async load<T>(key: string, schema: z.ZodType<T>): Promise<T | undefined> {
    if (!this.isFresh(this.fileOf(key))) return undefined;
    try {
      const [sum, body = ''] = (await readFile(this.fileOf(key), 'utf8')).split('\n');
      return sum === checksum(key, body) ? schema.parse(JSON.parse(body)) : undefined;
    } catch {
      return undefined;
    }
  }

  private async save(key: string, value: unknown): Promise<void> {
    const body = JSON.stringify(value);
    const partial = `${this.fileOf(key)}.${randomUUID()}`;
    try {
      await mkdir(this.folder, { recursive: true });
      await writeFile(partial, `${checksum(key, body)}\n${body}\n`);
      await rename(partial, this.fileOf(key));
      this.written = true;
    } catch {
      await rm(partial, { force: true }).catch(() => {});
    }
  }

  /** Removes expired entries, if this run added any. */
  async prune(): Promise<void> {
    for (const name of this.written ? await readdir(this.folder).catch(() => []) : []) {
      const file = join(this.folder, name);
      if (ENTRY_NAME.test(name) && !this.isFresh(file)) await rm(file, { force: true }).catch(() => {});
    }
  }

  private fileOf(key: string): string {
    return join(this.folder, `${key}.entry`);
  }

  private isFresh(file: string): boolean {
    return tryOr(() => Date.now() - statSync(file).mtimeMs < RESULT_LIFETIME_MS, false);
  }
}
