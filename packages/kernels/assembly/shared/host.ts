// Imported from JavaScript: see `KernelHost` in src/linear-memory.ts.

/** Passes a full candidate buffer to the collector, which empties it and lowers its threshold. */
export declare function flush(buffer: usize): void;

/** A custom metric's distance from a float64 query to a stored row. */
export declare function distance(query: usize, row: usize, type: i32): f64;
