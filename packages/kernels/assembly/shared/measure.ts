// Imported from the measure module, so that a bundle holds the formulas once.

/** See measure/distances.ts. */
export declare function measure(
  formula: i32,
  type: i32,
  query: usize,
  dimension: i32,
  rows: usize,
  rowIndices: usize,
  count: i32,
  target: usize,
): void;
