// Frozen: the fixtures hold the output of these generators, so their formulas and seeds must not change.

/** Returns a function that draws an integer in 0..limit - 1 (Park-Miller generator). */
export function createIntegerGenerator(seed) {
  let state = 1 + ((seed * 1_000_003 + 12_345_678) % 2_147_483_646);
  return (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return Math.floor((state / 2_147_483_647) * limit);
  };
}

export const createArray = (length, getElement) => Array.from({ length }, (_, index) => getElement(index));

/** Each function generates one row. Wide rows repeat values or are mostly zero, so that their files compress. */
const DISTRIBUTIONS = {
  decimal: (draw, cols) => createArray(cols, () => (draw(20_000) - 10_000) / 1000),
  unsigned: (draw, cols) => createArray(cols, () => draw(256)),
  signed: (draw, cols) => createArray(cols, () => draw(256) - 128),
  large: (draw, cols) => createArray(cols, () => 2 ** 30 + draw(1000)),
  binary: (draw, cols) => createArray(cols, () => draw(2)),
  ternary: (draw, cols) => createArray(cols, () => draw(3)),
  duplicates: (draw, cols) => new Array(cols).fill(draw(4)),
  coordinates: (draw) => [(draw(17_000) - 8500) / 100, (draw(36_000) - 18_000) / 100],
  sparse: (draw, cols) => createArray(cols, () => (draw(4) === 0 ? (1 + draw(9999)) / 1000 : 0)),
  withZeroRows: (draw, cols) => (draw(20) === 0 ? new Array(cols).fill(0) : DISTRIBUTIONS.decimal(draw, cols)),
  rank4: (draw, cols) => repeatValues(DISTRIBUTIONS.unsigned(draw, 4), cols),
  decayingVariance: (draw, cols) =>
    repeatValues(
      createArray(64, (col) => draw(Math.ceil(256 / (1 + col / 8)))),
      cols,
    ),
  sparseClusters(draw, cols) {
    const row = new Array(cols).fill(0);
    const start = 8 * draw(128);
    row.fill(100, start, start + 8);
    for (let count = 0; count < 8; count++) row[draw(cols)] = 100;
    return row;
  },
};

function repeatValues(values, length) {
  return createArray(length, (index) => values[index % values.length]);
}

/** Generates rows of a named distribution, as plain arrays or as instances of `ArrayType`. */
export function generateRows({ distribution = "decimal", cols = 5, ArrayType }, rowCount, seed) {
  const draw = createIntegerGenerator(seed);
  return createArray(rowCount, () => {
    const row = DISTRIBUTIONS[distribution](draw, cols);
    return ArrayType ? new ArrayType(row) : row;
  });
}

/** A metric that is not built in: Manhattan distance in which column j has weight j + 1. */
export function computeWeightedManhattan(a, b) {
  let sum = 0;
  for (let col = 0; col < a.length; col++) sum += (col + 1) * Math.abs(a[col] - b[col]);
  return sum;
}

const WORDS = "apple Brook cloud dunes ember fjord grove heath inlet knoll café the".split(" ");

/** Generates the same samples in every input format and with every type of target. */
export function generateSamples(rowCount, seed) {
  const points = generateRows({}, rowCount, seed);
  const draw = createIntegerGenerator(seed + 100);
  const codes = points.map(([x, y]) => Number(x > 0) + Number(x + y > 6));
  const withMissing = points.map((row, index) => (index % 3 ? row : row.with(index % 5, Number.NaN)));
  const cells = points.map((row, index) => [WORDS[draw(4)], draw(3), row[2] > 0, index % 7 ? WORDS[draw(2)] : null]);
  const values = points.map(([x, y]) => x + y / 2);
  const sparse = toCsr(generateRows({ distribution: "sparse", cols: 30 }, rowCount, seed));
  return {
    points,
    withMissing,
    cells,
    values,
    codes,
    float32: points.map((row) => Float32Array.from(row)),
    uint8: points.map((row) => Uint8Array.from(row, (value) => 12 * (value + 10))),
    coordinates: generateRows({ distribution: "coordinates" }, rowCount, seed),
    sparse,
    wideSparse: { ...sparse, indices: sparse.indices.map((col) => 100_000 * col), cols: 3_000_000 },
    texts: codes.map((code) => createArray(12 + draw(20), () => WORDS[code + draw(10)]).join(" ")),
    records: withMissing.map(([x, y], index) => ({
      x,
      y,
      word: cells[index][3],
      level: cells[index][1],
      flag: cells[index][2],
      date: new Date(86_400_000 * draw(20_000)),
    })),
    strings: codes.map((code) => ["low", "médium", "High"][code]),
    numbers: codes.map((code) => [-1, 2.5, 10][code]),
    booleans: codes.map((code) => code > 0),
    mixedLabels: codes.map((code) => [1, "1", true][code]),
    valueRows: points.map(([x, y]) => [x + y, x * y]),
    singleValueRows: values.map((value) => [value]),
    sampleWeights: createArray(rowCount, (index) => index % 4),
  };
}

function toCsr(rows) {
  const [values, indices, offsets] = [[], [], [0]];
  for (const row of rows) {
    for (const [col, value] of row.entries()) {
      if (value === 0) continue;
      values.push(value);
      indices.push(col);
    }
    offsets.push(values.length);
  }
  return {
    values: Float64Array.from(values),
    indices: Uint32Array.from(indices),
    offsets: Uint32Array.from(offsets),
    rows: rows.length,
    cols: rows[0].length,
  };
}
