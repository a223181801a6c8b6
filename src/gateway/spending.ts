import type { Settings } from '../options/schema.js';
import { TrialError } from '../record/trial.js';
import { addUsage, NO_USAGE, tokensOf, type Usage } from '../record/usage.js';
import { Cap, type Reservation } from './cap.js';
import { FailedRequests } from './failed-requests.js';
import type { Halt, TrafficSummary } from './gateway.js';
import type { BilledUsage } from './meter.js';
import {
  atHighPrice,
  type CostFunction,
  costFunctionOf,
  selfHostedPriceOf,
  type TokenCounts,
  WEB_SEARCH_USD,
} from './prices.js';

/** A cap as money is written, and not rounded: $10, $4.50, $0.005. */
const asWritten = (cap: number): string => `$${cap}`.replace(/\.\d$/, '$&0');

const BYTES_PER_TOKEN = 4;
const LIKELY_OUTPUT_TOKENS = 1000;
const UNPRICED = ' The model has no known price, so it counted at a high one. Give its own under `prices`.';

export type SpendingLimits = Pick<Settings, 'maxCost' | 'maxTokens' | 'prices'>;

/** One trial's requests: what has been counted for a token since it was last read. */
export interface Traffic extends TrafficSummary {
  cap?: Cap;
  /** The server's name for `model`, which is the name in the request. */
  reported?: string;
  /** Whether `model` was offered the agent's tools. A side request, such as for a title, has none. */
  withTools?: boolean;
  /** Whether `model` failed or refused when it was last asked. */
  unanswered?: boolean;
  /** Whether a request has shown its listing of skills. */
  listed?: boolean;
  /** A reply that broke off. It is forgotten if the agent asks again and gets one. */
  broken?: TrialError;
  failed: FailedRequests;
}

/** Adds one request's cost to the trial's and the run's totals. */
export interface RequestCharge {
  /** The vendor has taken the request, and will bill for it. */
  accept(): void;
  /** Takes the reply's total so far, and the model that it names. */
  count(counted: BilledUsage, reported: string | undefined): void;
  /** The reply has failed, so it costs only what it counted. */
  markFailed(): void;
  close(): void;
}

function difference(now: Usage, before: Usage): Usage {
  return {
    requests: 0,
    input: now.input - before.input,
    output: now.output - before.output,
    cacheRead: now.cacheRead - before.cacheRead,
    cacheWrite: now.cacheWrite - before.cacheWrite,
    costUsd: now.costUsd === null ? null : now.costUsd - (before.costUsd ?? 0),
  };
}

/** What the whole run has spent, and whether it may go on. */
export class Spending {
  spent = NO_USAGE;
  /** What every request is refused with once the run has halted. */
  refusal?: TrialError;
  private readonly caps: Cap[] = [];
  /** A cap must hold for a model with no price too, unless one on tokens does the job. */
  private readonly inDollars = (usage: Usage): number =>
    usage.costUsd ?? (this.settings.maxTokens === undefined ? atHighPrice(usage) : 0);

  constructor(
    private readonly settings: SpendingLimits,
    private readonly onHalt: (halt: Halt) => void,
  ) {
    const { maxCost, maxTokens } = settings;
    const message = (limit: string, option: string): string =>
      `The run reached its cap of ${limit}. Raise \`${option}\` to let it finish.`;
    if (maxCost) this.caps.push(new Cap(maxCost, this.inDollars, message(asWritten(maxCost), 'max-cost')));
    if (maxTokens) {
      this.caps.push(
        new Cap(maxTokens, tokensOf, message(`${maxTokens.toLocaleString('en-US')} tokens`, 'max-tokens')),
      );
    }
  }

  newTraffic(maxCostUsd: number | undefined): Traffic {
    const message = `The trial reached its cap of $${maxCostUsd}. Raise \`max-budget-usd\` to let it finish.`;
    return {
      usage: NO_USAGE,
      undescribed: [],
      failed: new FailedRequests(),
      cap: maxCostUsd === undefined ? undefined : new Cap(maxCostUsd, this.inDollars, message),
    };
  }

  /** Only the first halt is reported. */
  halt(halt: Halt): TrialError {
    if (this.refusal) return this.refusal;
    this.refusal = new TrialError('stopped', halt.cause === 'setup' ? halt.error.message : halt.message);
    this.onHalt(halt);
    return this.refusal;
  }

  /** For spending that did not pass through the gateway. */
  charge(usage: Usage): void {
    this.spent = addUsage(this.spent, usage);
    for (const cap of this.caps) {
      cap.charge(usage);
      if (cap.reached) this.halt({ cause: 'budget', message: cap.message });
    }
  }

  /** Waits for room under every cap. Throws `TrialError` where one is reached. */
  async startRequest(
    traffic: Traffic,
    request: { model: string; bytes: number; free: boolean; selfHosted: boolean },
    signal: AbortSignal,
  ): Promise<RequestCharge> {
    const { prices } = this.settings;
    let reportedName = request.model;
    const selfHostedCost: CostFunction = (tokens) =>
      request.free ? 0 : selfHostedPriceOf([request.model, reportedName], tokens, prices);
    const costOf = request.free || request.selfHosted ? selfHostedCost : await costFunctionOf(request.model, prices);
    const priced = (tokens: TokenCounts): Usage => ({ ...tokens, requests: 0, costUsd: costOf(tokens) });
    const estimate = priced({ ...NO_USAGE, input: request.bytes / BYTES_PER_TOKEN, output: LIKELY_OUTPUT_TOKENS });
    const reservations = request.free ? [] : await this.reserve(traffic, estimate, signal);
    let accepted = false;
    let counted = NO_USAGE;
    const add = (usage: Usage): void => {
      traffic.usage = addUsage(traffic.usage, usage);
      this.spent = addUsage(this.spent, usage);
      for (const reservation of reservations) reservation.spend(usage);
    };
    return {
      accept: () => {
        accepted = true;
        add({ ...NO_USAGE, requests: 1, costUsd: estimate.costUsd === null ? null : 0 });
      },
      count: ({ tokens, searches }, reported) => {
        reportedName = reported ?? reportedName;
        const now = priced(tokens);
        if (now.costUsd !== null && costOf !== selfHostedCost) now.costUsd += searches * WEB_SEARCH_USD;
        add(difference(now, counted));
        counted = now;
      },
      markFailed: () => {
        accepted = false;
      },
      close: () => {
        for (const reservation of reservations) reservation.release(accepted && counted === NO_USAGE);
      },
    };
  }

  private async reserve(traffic: Traffic, estimate: Usage, signal: AbortSignal): Promise<Reservation[]> {
    const reservations: Reservation[] = [];
    try {
      for (const cap of traffic.cap ? [traffic.cap, ...this.caps] : this.caps) {
        // A trial's cap is not strict: its first request writes the prompt cache, so the next will cost less.
        const reservation = await cap.reserve(estimate, cap !== traffic.cap, signal);
        if (reservation) reservations.push(reservation);
        else if (cap === traffic.cap)
          throw new TrialError('budget', cap.message + (estimate.costUsd === null ? UNPRICED : ''));
        else throw this.halt({ cause: 'budget', message: cap.message });
      }
      return reservations;
    } catch (error) {
      for (const reservation of reservations) reservation.release(false);
      throw error;
    }
  }
}
