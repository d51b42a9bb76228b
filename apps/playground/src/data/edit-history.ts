/** An immutable value with an undo stack. */
export class EditHistory<Value> {
  private readonly versions: Value[];

  constructor(initialValue: Value) {
    this.versions = [initialValue];
  }

  /** The latest version. */
  get current(): Value {
    return this.versions[this.versions.length - 1];
  }

  /** Whether there is an edit to undo. */
  get canUndo(): boolean {
    return this.versions.length > 1;
  }

  /** Makes `value` the current version. */
  applyEdit(value: Value): void {
    this.versions.push(value);
  }

  /** Restores the version before the latest edit, if there is one. */
  undoEdit(): void {
    if (this.canUndo) this.versions.pop();
  }
}
