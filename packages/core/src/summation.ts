// Sums whose bits do not depend on the order of the terms, so that permuting rows changes no result.

/** An exact running sum, held as nonoverlapping partial sums (Shewchuk, 1997). Subtracting a term undoes it exactly. */
export class ExactSum {
  /** In ascending magnitude. Only the first `partialCount` are in use. */
  private readonly partials: number[] = [];
  private partialCount = 0;

  /** Resets the sum to 0. */
  clear(): void {
    this.partialCount = 0;
  }

  /** Adds `term`. */
  add(term: number): void {
    const { partials, partialCount } = this;
    let count = 0;
    let sum = term;
    for (let i = 0; i < partialCount; i++) {
      const partial = partials[i];
      const rounded = sum + partial;
      const error = Math.abs(sum) < Math.abs(partial) ? sum - (rounded - partial) : partial - (rounded - sum);
      if (error !== 0 && Number.isFinite(error)) partials[count++] = error;
      sum = rounded;
    }
    partials[count] = sum;
    this.partialCount = count + 1;
  }

  /** Adds `other`, or subtracts it if `sign` is −1. */
  addSum(other: ExactSum, sign: 1 | -1 = 1): void {
    for (let i = 0; i < other.partialCount; i++) this.add(sign * other.partials[i]);
  }

  /** The sum, correctly rounded. */
  getValue(): number {
    const { partials } = this;
    let sum = 0;
    for (let i = this.partialCount - 1; i >= 0; i--) {
      const rounded = sum + partials[i];
      const error = partials[i] - (rounded - sum);
      sum = rounded;
      if (error === 0) continue;
      // If the error is exactly half a unit in the last place, the next partial sum decides the direction.
      const isPastHalfway = i > 0 && Math.sign(error) === Math.sign(partials[i - 1]);
      return isPastHalfway && sum + 2 * error - sum === 2 * error ? sum + 2 * error : sum;
    }
    return sum;
  }
}

/**
 * The sum of the first `count` of `terms`, several times faster than `ExactSum`. Each term is split into multiples of
 * two powers of 2, chosen so that both sums are exact (Demmel and Nguyen, 2013). Only the rest is dropped: at most
 * count³ × 2⁻⁹⁸ of the largest term in all.
 */
export function sumUnordered(terms: Float64Array, count: number = terms.length): number {
  let maxMagnitude = 0;
  for (let i = 0; i < count; i++) maxMagnitude = Math.max(maxMagnitude, Math.abs(terms[i]));
  if (maxMagnitude === 0) return 0;
  const headroom = 2 ** (34 - Math.clz32(count));
  const highOffset = 1.5 * 2 ** Math.ceil(Math.log2(maxMagnitude)) * headroom;
  const lowOffset = highOffset * 2 ** -53 * headroom;
  if (!(highOffset < 1e300 && lowOffset > 1e-290)) {
    return terms
      .subarray(0, count)
      .toSorted()
      .reduce((sum, term) => sum + term);
  }
  let highSum = 0;
  let lowSum = 0;
  for (let i = 0; i < count; i++) {
    const high = terms[i] + highOffset - highOffset;
    highSum += high;
    lowSum += terms[i] - high + lowOffset - lowOffset;
  }
  return highSum + lowSum;
}
