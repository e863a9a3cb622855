/** A seeded source of numbers (xorshift32), so that a run can be repeated. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (this.#state >>> 0) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.next() * limit);
  }

  chance(share: number): boolean {
    return this.next() < share;
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.below(items.length)]!;
  }

  /** Mostly near `median`, and now and then up to 20 times more or less, as sizes in logs are. */
  around(median: number): number {
    return Math.ceil(median * Math.exp(2 * (this.next() + this.next() + this.next() - 1.5)));
  }

  hex(digits: number): string {
    let text = '';
    while (text.length < digits) text += (this.below(2 ** 24) + 2 ** 24).toString(16).slice(1);
    return text.slice(0, digits);
  }

  uuid(): string {
    return `${this.hex(8)}-${this.hex(4)}-4${this.hex(3)}-8${this.hex(3)}-${this.hex(12)}`;
  }
}
