// What an eval file takes from other files: named environments, and the values of `${…}`.
import { posix } from 'node:path';
import { isObject, mapStrings } from '../../../basics/json.js';
import { locate } from '../../../files/location.js';
import type { Source } from '../../source.js';
import { nearestFile } from '../peers/files.js';
import { sourceAt, withValue } from '../peers/reading.js';

const PLACEHOLDER = /\$\$\{|\$\{([A-Za-z_]\w*)(?:=([^}]*))?\}/g;

export interface Configuration {
  /** The nearest `.vally.yaml`. */
  project?: string;
  params: Record<string, unknown>;
  sources: string[];
}

/** Throws `SetupError` where one of the files cannot be parsed. */
export function readConfiguration(file: Source): Configuration {
  const project = nearestFile(file, '.vally.yaml');
  const { path } = file.document;
  const beside = `${path.slice(0, -posix.extname(path).length)}.params${posix.extname(path)}`;
  const sources = [
    ...(project ? [project] : []),
    ...(locate(file.context.root, beside, path) === 'file' ? [beside] : []),
  ];
  const params = sources.map((each) => sourceAt(file, each).at('params').value).filter(isObject);
  return { project, params: Object.assign({}, ...params), sources };
}

/** A name that has neither a value nor a default stays as it is, for the shell or the server that it was meant for. */
export function withParams(source: Source, { params }: Configuration): Source {
  if (!source.document.text.includes('${')) return source;
  const fill = (whole: string, name?: string, fallback?: string): string => {
    if (name === undefined) return '${';
    const value = [Object.hasOwn(params, name) ? params[name] : fallback].flat();
    if (value.length > 1) source.error('unread-key', `The parameter ${name} has several values.`, 'Give it one.');
    return value[0] === undefined ? whole : String(value[0]);
  };
  return withValue(
    source,
    mapStrings(source.value, (text) => text.replace(PLACEHOLDER, fill)),
  );
}
