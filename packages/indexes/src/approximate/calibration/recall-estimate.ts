// Recall is counted by distance and not by id, so a point that ties with the k-th nearest is a hit.

/** The confidence margin of an estimate, in standard errors. */
const STANDARD_ERROR_COUNT = 3;

/** Counts the `distances` that are at most `limit`. */
export function countHits(distances: Float64Array, limit: number): number {
  let hitCount = 0;
  for (const distance of distances) hitCount += Number(distance <= limit);
  return hitCount;
}

/** Counts the true neighbors that are among `distances`, which may hold other points too. Both arrays ascend. */
export function countMatches(distances: Float64Array, trueDistances: Float64Array): number {
  let matchCount = 0;
  let next = 0;
  for (const trueDistance of trueDistances) {
    while (next < distances.length && distances[next] < trueDistance) next++;
    if (distances[next] !== trueDistance) continue;
    matchCount++;
    next++;
  }
  return matchCount;
}

/** The mean recall at `k` of a sample of queries, with a confidence margin. */
export class RecallEstimate {
  /** The number of queries. */
  count = 0;
  private sum = 0;
  private squareSum = 0;

  constructor(private readonly k: number) {}

  /** The mean recall. */
  get mean(): number {
    return this.sum / this.count;
  }

  /** The likely bound on the error of `mean`. One imaginary miss keeps a sample without misses from claiming none. */
  get margin(): number {
    const squaredDeviation = Math.max(this.squareSum - this.sum * this.mean, 0);
    return (STANDARD_ERROR_COUNT * Math.sqrt(squaredDeviation + 1 / this.k)) / this.count;
  }

  /** Adds the recall of one query. */
  add(recall: number): void {
    this.count++;
    this.sum += recall;
    this.squareSum += recall * recall;
  }
}
