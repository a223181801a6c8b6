import type * as z from 'zod';
import { childOf, isObject } from '../basics/json.js';
import type { Problem } from '../basics/problem.js';
import { nearest } from '../basics/suggest.js';
import type { Document, Pointer } from '../files/document.js';
import { MAX_CASES } from '../files/limits.js';
import type { ReadContext } from './dialect.js';

/** A value in a document, which knows where it is and so can report its own faults. */
export class Source {
  readonly value: unknown;

  constructor(
    readonly document: Document,
    readonly context: ReadContext,
    readonly pointer: Pointer = [],
  ) {
    this.value = pointer.reduce(childOf, document.value);
  }

  get line(): number | undefined {
    return this.document.lineOf(this.pointer);
  }

  at(...steps: Pointer): Source {
    return new Source(this.document, this.context, [...this.pointer, ...steps]);
  }

  /** Another value in this one's place, whose faults are reported at this one's lines. */
  withValue(value: unknown): Source {
    const whole = this.pointer.reduceRight((inner, step) => ({ [step]: inner }), value);
    return new Source({ ...this.document, value: whole }, this.context, this.pointer);
  }

  /** The items of a list. Any other value stands for a list of itself. */
  items(): Source[] {
    if (Array.isArray(this.value)) return this.value.map((_, index) => this.at(index));
    return this.value === undefined || this.value === null || this.value === '' ? [] : [this];
  }

  /** The items of a list of cases, or none if it is not a list or is too long. */
  cases(): Source[] {
    if (!Array.isArray(this.value)) this.error('invalid-value', `${this.name} must be a list of cases.`);
    else if (this.value.length <= MAX_CASES) return this.items();
    else this.context.report(tooManyCases(this.document.path, this.value.length));
    return [];
  }

  error(code: string, message: string, remedy?: string): void {
    this.context.report({ level: 'error', code, message, remedy, file: this.document.path, line: this.line });
  }

  warn(code: string, message: string, remedy?: string): void {
    this.context.report({ level: 'warning', code, message, remedy, file: this.document.path, line: this.line });
  }

  /** Checks an object against a schema. A null counts as absent, and keys in `notes` are passed over in silence. */
  read<T extends z.ZodObject>(schema: T, notes: readonly string[] = []): z.output<T> | undefined {
    if (!isObject(this.value))
      return void this.error('invalid-value', `${this.name} must be an object of keys and values.`);
    const given = Object.entries(this.value).filter(([key, value]) => {
      const isKnown = Object.hasOwn(schema.shape, key);
      if (!isKnown && !notes.includes(key) && !/^[_$]|^x-|^\/\//.test(key)) this.warnUnknown(key, schema);
      return isKnown && value !== null;
    });
    const result = schema.safeParse(Object.fromEntries(given));
    for (const issue of result.error?.issues ?? []) this.written(issue.path).reject(issue.message);
    return result.data;
  }

  /** A list's only item may be written without the list. */
  private written(path: Pointer): Source {
    return path.reduce<Source>((from, step) => (step === 0 && !Array.isArray(from.value) ? from : from.at(step)), this);
  }

  private warnUnknown(key: string, { shape }: z.ZodObject): void {
    const source = this.at(key);
    const free = Object.keys(shape).filter((each) => childOf(this.value, each) === undefined);
    const meant = nearest(key, free);
    const wouldHelp = meant !== undefined && (shape[meant] as z.ZodType).safeParse(source.value).success;
    const remedy = wouldHelp ? `Did you mean "${meant}"?` : 'If it is a note, start its name with an underscore.';
    source.warn('unknown-key', `The key "${key}" is not known, and has no effect.`, remedy);
  }

  private reject(reason: string): void {
    const shown = JSON.stringify(this.value ?? null).slice(0, 60);
    if (shown === 'null') this.error('missing-key', `${this.name} is missing.`, 'Add it.');
    else this.error('invalid-value', `${this.name} cannot be ${shown}: ${reason.replace(/^Invalid \w+: /, '')}.`);
  }

  private get name(): string {
    const steps = this.pointer.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`));
    return steps.join('').replace(/^\./, '') || 'The file';
  }
}

export function tooManyCases(file: string, count: number): Problem {
  const message = `The suite has ${count} cases, past the limit of ${MAX_CASES.toLocaleString('en')}.`;
  return { level: 'error', code: 'too-many-cases', message, remedy: 'Split it.', file };
}
