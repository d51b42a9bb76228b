/** A stack of reusable objects. A filter may start a nested search, so several can be in use at once. */
export class ObjectPool<Item> {
  private readonly items: Item[] = [];
  private acquiredCount = 0;

  constructor(private readonly create: () => Item) {}

  /** Acquires an item. Pair it with `release` in a `finally`. */
  acquire(): Item {
    if (this.acquiredCount === this.items.length) this.items.push(this.create());
    return this.items[this.acquiredCount++];
  }

  /** Releases the item that was acquired last. */
  release(): void {
    this.acquiredCount--;
  }
}
