/** Undefined where the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** An object's own property, or a list's item. */
export function childOf(value: unknown, key: PropertyKey): unknown {
  return typeof value === 'object' && value !== null && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
}

/** Follows a path such as `items[0].name`, `items.0.name` or `$.items`. Undefined where it leads nowhere. */
export function valueAt(json: unknown, path: string): unknown {
  if (isObject(json) && Object.hasOwn(json, path)) return json[path];
  const keys = path.replace(/^\$(?=$|[.[])/, '').match(/[^.[\]]+/g) ?? [];
  return keys.reduce(childOf, json);
}

/** A copy of plain data with `change` applied to every string in it, keys included. */
export function mapStrings<T>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change)) as T;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [change(key), mapStrings(item, change)])) as T;
}
