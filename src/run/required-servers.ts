import { isDeepStrictEqual } from 'node:util';
import { joined } from '../basics/phrases.js';
import { trialInputs } from '../plan/inputs/trial-inputs.js';
import type { PlannedCase } from '../plan/plan.js';
import type { Requirements } from '../suites/case.js';
import { type Provisions, unmetNeed } from '../tools/declaration.js';
import {
  checkedTools,
  lackingServers,
  type RealServer,
  type WantedServer,
  wantedServers,
} from '../tools/wanted-servers.js';
import { layOut } from './staging/layout.js';
import { asOnBase, holdOut } from './staging/set-up.js';
import type { ActiveTrial } from './trial-runner.js';

/** A real server that a trial goes without. `why` follows "the server". */
export interface LeftOut {
  server: RealServer;
  why: string;
}

/** Which servers a case's trial is given, as far as can be told before any is started. */
export function serversFor(
  { case: own, column }: PlannedCase,
  wanted: WantedServer[],
  provisions: Provisions,
): { given: WantedServer[]; leftOut: LeftOut[] } {
  if (own.system || !column.agent.takesServers) return { given: [], leftOut: [] };
  const leftOut = wanted.flatMap((server): LeftOut[] => {
    const why = 'declared' in server && server.pluginFolder !== undefined && unmetNeed(server, provisions);
    return why ? [{ server, why }] : [];
  });
  return { given: wanted.filter((server) => !leftOut.some((each) => each.server === server)), leftOut };
}

function lackedBy(planned: PlannedCase, requires: Requirements | undefined, given: WantedServer[]): string[] {
  const tools = planned.facts.mode === 'behavior' ? checkedTools(planned.case) : [];
  return lackingServers(requires?.servers ?? [], tools, given);
}

/** A declaration that has been refused here would be refused on the base too. */
function runsOnBase(trial: ActiveTrial, leftOut: LeftOut[], provisions: Provisions): boolean {
  const base = asOnBase(trial);
  if (!base) return false;
  const inputs = trialInputs(base, 'base');
  const wanted = wantedServers(inputs.preparation, layOut(inputs, base.column.agent).plugins);
  const isRefused = (server: WantedServer): boolean =>
    'declared' in server && leftOut.some((each) => isDeepStrictEqual(each.server.declared, server.declared));
  const { given } = serversFor(base, wanted, provisions);
  return (
    lackedBy(
      base,
      inputs.preparation.requires,
      given.filter((server) => !isRefused(server)),
    ).length === 0
  );
}

/** Throws as `checkRequirements` does, where the case requires or checks a server that is not `given`. */
export function checkServers(
  trial: ActiveTrial,
  { given, leftOut }: ReturnType<typeof serversFor>,
  provisions: Provisions,
): void {
  const { planned, inputs } = trial;
  const lacking = lackedBy(planned, inputs.preparation.requires, given);
  if (lacking.length === 0) return;
  const { agent } = planned.column;
  const whyNot = (name: string): string => {
    if (!agent.takesServers) return `The agent ${agent.name} takes no MCP servers.`;
    const known = leftOut.find(({ server }) => lackingServers([name], [], [server]).length === 0);
    return known ? `The server ${name} ${known.why}` : 'Declare it under `servers`, or mock it.';
  };
  const lacks = `The trial would lack ${joined(lacking.map((name) => `the MCP server ${name}`))}.`;
  holdOut([lacks, ...new Set(lacking.map(whyNot))].join(' '), runsOnBase(trial, leftOut, provisions));
}
