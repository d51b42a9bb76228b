// The content of the files in fixtures/, which every later release must open. Neither may change.
export const FIXTURE_OPTIONS = { dimensions: 3, metric: "cosine", recall: 0.9 };

export const FIXTURE_RECORDS = [
  { id: "a", vector: Float32Array.of(1, 0, 0.1), metadata: { language: "en", tags: ["x", "y"] } },
  { id: "é😀", vector: Float32Array.of(0, -2, 3), metadata: { author: { year: 2024 }, note: null } },
  { id: "", vector: Float32Array.of(4, 5, 6), metadata: {} },
];
