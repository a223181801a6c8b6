import { createHash } from 'node:crypto';

/** Choices that depend only on the labels that it was made with. */
export class Random {
  private state: number;

  constructor(...labels: (string | number)[]) {
    this.state = createHash('sha256').update(labels.join('/')).digest().readUInt32LE() || 1;
  }

  /** A whole number from 0 up to `limit`, which is left out. */
  below(limit: number) {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return Math.floor(((this.state >>> 0) / 2 ** 32) * limit);
  }

  chance(percent: number) {
    return this.below(100) < percent;
  }

  /** Undefined if there are no items. */
  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  /** Up to `count` different items. */
  some<T>(items: readonly T[], count: number) {
    const left = [...items];
    return Array.from({ length: Math.min(count, left.length) }, () => left.splice(this.below(left.length), 1)[0]);
  }

  word() {
    return Array.from({ length: 3 }, () => this.pick([...'bdfgklmnprvz']) + this.pick([...'aeiou'])).join('');
  }
}
