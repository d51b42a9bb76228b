// Packs a float32 or float64 panel as an operand of `addProduct`.
import { FLOAT32, FLOAT64 } from "../shared/constants";
import { getByteLength } from "../shared/elements";
import { loadScaledPair, packRowGroups } from "../shared/row-groups";
import { getAddress, VECTOR_BYTES } from "./workspace";

/** Like `packRowGroups`, for a source that has a row for each term and a column, with its center, for each packed row. */
@inline
function packColumnGroups(type: i32, target: usize, source: usize, rowCount: i32, depth: i32, centers: usize, scale: f64): void {
  const stride = getByteLength(type, rowCount);
  const scales = f64x2.splat(scale);
  for (let row = 0; row < rowCount; row += 4) {
    const lowCenter = v128.load(centers + (row << 3));
    const highCenter = v128.load(centers + (row << 3), VECTOR_BYTES);
    let address = source + getByteLength(type, row);
    for (let term = 0; term < depth; term++, address += stride, target += 2 * VECTOR_BYTES) {
      v128.store(target, loadScaledPair(type, address, lowCenter, scales));
      v128.store(target, loadScaledPair(type, address + getByteLength(type, 2), highCenter, scales), VECTOR_BYTES);
    }
  }
}

/** Packs (value − center) × scale. `target`, `source` and `centers` are indices of workspace elements. */
export function packPanel(
  type: i32,
  isTransposed: i32,
  target: usize,
  source: usize,
  rowCount: i32,
  depth: i32,
  centers: usize,
  scale: f64,
): void {
  target = getAddress(target);
  source = getAddress(source);
  centers = getAddress(centers);
  if (isTransposed) {
    if (type === FLOAT32) packColumnGroups(FLOAT32, target, source, rowCount, depth, centers, scale);
    else packColumnGroups(FLOAT64, target, source, rowCount, depth, centers, scale);
  } else if (type === FLOAT32) packRowGroups(FLOAT32, target, source, rowCount, depth, centers, scale);
  else packRowGroups(FLOAT64, target, source, rowCount, depth, centers, scale);
}
