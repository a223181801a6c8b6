// A plugin's `userConfig`. A trial has nobody to ask, so each value comes from the variable in which hooks get it.
import { childOf, isObject, mapStrings } from '../basics/json.js';
import type { Catalog } from './skill.js';

type Keys = Record<string, unknown>;

export function variableOf(setting: string): string {
  return `CLAUDE_PLUGIN_OPTION_${setting.replace(/\W/g, '_').toUpperCase()}`;
}

function settingsOf({ userConfig }: Keys): [name: string, option: Keys][] {
  return Object.entries(isObject(userConfig) ? userConfig : {}).filter((each): each is [string, Keys] =>
    isObject(each[1]),
  );
}

function mustBeGiven(option: Keys): boolean {
  return Boolean(option.required) && option.default === undefined;
}

/** The settings that a user must give before the plugin works. */
export function requiredSettings(keys: Keys): string[] {
  return settingsOf(keys).flatMap(([name, option]) => (mustBeGiven(option) ? name : []));
}

/** The variables of the settings that a manifest marks as secrets. */
export function sensitiveVariables(catalogs: Catalog[]): string[] {
  const plugins = new Set(catalogs.flatMap((catalog) => [...(catalog.plugins?.values() ?? [])]));
  const manifests = [...plugins].flatMap((plugin) => [...plugin.manifests.values()]);
  const settings = manifests.flatMap(({ own = {}, entry = {} }) => [own, entry].flatMap(settingsOf));
  return settings.flatMap(([name, option]) => (option.sensitive ? variableOf(name) : []));
}

/** A server's declaration, with each setting's variable in its place. */
export function withSettingVariables(written: unknown, { userConfig }: Keys): unknown {
  const asVariable = (whole: string, name: string): string => {
    const option = childOf(userConfig, name);
    if (!isObject(option)) return whole;
    if (mustBeGiven(option)) return `\${${variableOf(name)}}`;
    const fallback = String(option.default ?? '');
    // A variable's default ends at the first brace.
    return fallback.includes('}') ? fallback : `\${${variableOf(name)}:-${fallback}}`;
  };
  return mapStrings(written, (text) => text.replace(/\$\{user_config\.(\w+)\}/g, asVariable));
}

/** What a user who configures the plugin has saved: each setting's variable, or else its default. */
export function savedSettings(keys: Keys, variables: Record<string, string>): Keys {
  const values = settingsOf(keys).map(([name, option]) => [name, variables[variableOf(name)] || option.default]);
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}
