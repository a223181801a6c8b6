import { resultsFolder } from '../../basics/cache-folder.js';
import type { Settings } from '../../options/schema.js';
import { trialKey } from '../../plan/keys.js';
import { OFFLINE, type PlannedCase } from '../../plan/plan.js';
import type { Credentials } from '../../secrets/credentials.js';
import type { Slot } from '../job.js';
import type { Scenes } from '../staging/scenes.js';
import { ResultCache } from './result-cache.js';

/** Finds a trial's place in the result cache. */
export class Recall {
  readonly cache: ResultCache;

  constructor(
    private readonly settings: Settings,
    private readonly credentials: Credentials,
    private readonly scenes: Scenes,
    env: NodeJS.ProcessEnv,
  ) {
    this.cache = new ResultCache(resultsFolder(env));
  }

  /** Undefined for a trial that is never cached: what it runs on could change without our seeing it. */
  async keyOf(planned: PlannedCase, slot: Slot): Promise<string | undefined> {
    const { column, facts } = planned;
    if (!this.settings.cache || !column.agent.version || column.model === OFFLINE || facts.fault) return undefined;
    const { digest } = await this.scenes.of(planned, slot.arm);
    const sameAsHead = slot.arm !== 'head' && digest === (await this.scenes.of(planned, 'head')).digest;
    return trialKey(
      planned,
      slot,
      { digest, twin: sameAsHead ? slot.arm : undefined, host: this.hostOf(planned) },
      this.settings,
    );
  }

  /** A result from one server, such as a scripted one on loopback, must not pass for another's. */
  private hostOf({ column }: PlannedCase): string | undefined {
    if (column.selfHosted)
      return `${new URL(column.selfHosted.server.baseUrl).hostname} ${column.selfHosted.model.weights}`;
    const credential = column.vendor && this.credentials[column.vendor];
    const url = credential?.via === 'gateway' ? credential.baseUrl : credential?.env.ANTHROPIC_BASE_URL;
    return url && URL.canParse(url)
      ? new URL(url).hostname
      : credential?.via === 'direct'
        ? credential.service
        : undefined;
  }
}
