// The MCP servers that a skill's trials will lack, as far as its files tell.
import { serverToolName } from '../agents/server-tools.js';
import { COMMON_TOOLS } from '../agents/transcript.js';
import { groupBy } from '../basics/group-by.js';
import { someOf } from '../basics/phrases.js';
import type { Problem } from '../basics/problem.js';
import { nearest } from '../basics/suggest.js';
import type { Settings } from '../options/schema.js';
import type { PluginContents } from '../plan/inputs/plugin-contents.js';
import { serversIn } from '../skills/mentions.js';
import { spelledOut } from '../skills/server-conventions.js';
import type { Skill } from '../skills/skill.js';
import { singleChecks } from '../suites/check.js';
import type { SuiteCase } from '../suites/suite-case.js';
import { unmetNeed } from './declaration.js';
import type { PluginServers } from './tools.js';
import { isNamed, type WantedServer, wantedServers } from './wanted-servers.js';

export type Finding = Pick<Problem, 'code' | 'message' | 'remedy' | 'file' | 'line'>;

export function placeOf({ suite, case: each }: SuiteCase): Partial<Finding> {
  return { file: each.file ?? suite.path, line: each.line };
}

function declaredBy(contents: PluginContents): PluginServers {
  const { plugin, manifests } = contents;
  const all = [...manifests.values()].toReversed().flatMap((keys) => Object.entries(contents.serversOf(keys)));
  return { ...plugin, servers: spelledOut(Object.fromEntries(all), [...manifests.keys()]) };
}

/** A suite's hooks can set any variable, so nothing is said of a suite that has some. */
function whyLeftOut(server: WantedServer, { suite, case: each }: SuiteCase, settings: Settings): string | undefined {
  if (!('declared' in server) || suite.hooks) return undefined;
  const variables = { ...Object.fromEntries(settings.passEnv.map((name) => [name, ''])), ...each.env };
  return unmetNeed(server, { variables, network: settings.network });
}

/** A mock that replaces nothing, and is one slip from a real server, which would then get the calls. */
function misspeltMocks(entry: SuiteCase, servers: WantedServer[], used: string[]): Finding[] {
  const real = servers.flatMap((server) => ('declared' in server ? server.name : []));
  return servers.flatMap((server) => {
    const isMeant = !('mock' in server) || server.plugin || used.some((name) => isNamed(server, name));
    const meant = !isMeant && nearest(server.name, real);
    if (!meant) return [];
    const message = `The mock ${server.name} replaces no server, so calls will reach the real ${meant}.`;
    return { code: 'unused-mock', message, remedy: `Did you mean ${meant}?`, ...placeOf(entry) };
  });
}

/** A check that a mock's tool is not called, under a name that no call has. It could never fail. */
function shortToolNames(entry: SuiteCase): Finding[] {
  const mocked = Object.entries(entry.case.mocks?.mcp ?? {}).flatMap(([server, { tools }]) =>
    Object.keys(tools).map((tool) => ({ server, tool })),
  );
  return singleChecks(entry.case.checks).flatMap((check) => {
    if (check.kind !== 'tool' || !check.negate || COMMON_TOOLS.includes(check.name)) return [];
    const { name } = check;
    const meant = mocked.find(({ server, tool }) => [tool, `${server}:${tool}`, `${server}.${tool}`].includes(name));
    if (!meant) return [];
    const remedy = `Did you mean ${serverToolName(meant.server, meant.tool)}?`;
    return {
      code: 'unknown-tool',
      message: `No call will have the name ${name}, so this check cannot fail.`,
      remedy,
      ...placeOf(entry),
    };
  });
}

/** Whether a case will not miss a server: its skill must stay quiet, or it is held out without the server. */
function isIdle({ case: { trigger, requires } }: SuiteCase, server: string): boolean {
  return (trigger !== undefined && trigger.expect !== 'fire') || (requires?.servers?.includes(server) ?? false);
}

/** `texts` are the skill's, and those of the commands and subagents that go with it. */
export function missingServers(
  texts: string[],
  skill: Skill,
  entries: SuiteCase[],
  plugins: PluginContents[],
  settings: Settings,
): Finding[] {
  const used = [...serversIn(texts.join('\n'))];
  const declared = plugins.map(declaredBy);
  const trials = entries.map((entry) => ({ entry, servers: wantedServers(entry.case, declared) }));
  const lacks = used.flatMap((name) => {
    const all = trials.flatMap(({ entry, servers }) => {
      const faults = servers.filter((each) => isNamed(each, name)).map((each) => whyLeftOut(each, entry, settings));
      return faults.every(Boolean) ? { id: entry.case.id, why: faults[0], isIdle: isIdle(entry, name) } : [];
    });
    const without = all.length < trials.length ? all.filter((each) => !each.isIdle) : all;
    if (without.length === 0) return [];
    const whose =
      without.length < trials.length ? `the trials of ${someOf(without.map(({ id }) => id))}` : 'its trials';
    const why = without.find((each) => each.why)?.why;
    return { name, whose, remedy: why ? `It ${why}` : 'Give it under `mocks` or `servers` in the suite.' };
  });
  const alike = [...groupBy(lacks, ({ whose, remedy }) => `${whose}\n${remedy}`).values()];
  return [
    ...alike.flatMap((all) =>
      all.slice(0, 1).map(({ whose, remedy }) => ({
        code: 'missing-server',
        message: `${skill.name} uses the MCP server${all.length > 1 ? 's' : ''} ${someOf(all.map(({ name }) => name))}, which ${whose} will not have.`,
        remedy,
      })),
    ),
    ...trials.flatMap(({ entry, servers }) => [...misspeltMocks(entry, servers, used), ...shortToolNames(entry)]),
  ];
}
