// The sections of the hash tables in their block. The kernels' lsh/layout.ts has the diagram.
import {
  encodeDescriptor,
  LshField,
  MANHATTAN,
  MIXING_ROUND_COUNT,
  SIGNATURE_BITS,
  SIGNATURE_BYTES,
  UNARY_FEATURE_COUNT,
} from "@knnkit/kernels";
import { SectionTable } from "../../storage/section-table";
import type { VectorStorage } from "../../storage/vector-storage";

/** The most tables. */
export const MAX_TABLE_COUNT = 256;
/** The most axes of a cross-polytope. */
export const MAX_AXIS_COUNT = 256;
/** The number of axes of a cross-polytope is a multiple of this. */
export const AXIS_GROUP_SIZE = 16;
/** Shorter vectors are padded to this dimension, without which their rotations would be too similar. */
const MIN_ROTATED_DIMENSION = 256;

/** The parameters that a set of tables was built with. */
export interface TableShape {
  /** The number of tables. */
  readonly tableCount: number;
  /** The number of axes of each of a table's two cross-polytopes. */
  readonly axisCount: number;
  /** Points are hashed and encoded as (x − center) × scale. */
  readonly scale: number;
  /** For the Manhattan norm, the length of the intervals that a scaled coordinate is split into. */
  readonly unaryStepSize: number;
  /** The typical distance of a point's features from their mean. It is mapped to the equator of the sphere. */
  readonly sphereRadius: number;
}

type SectionName =
  | "center"
  | "featureMeans"
  | "randomSigns"
  | "hammingDistanceTable"
  | "signatures"
  | "codes"
  | "bucketStarts"
  | "bucketRows"
  | "end";

/** A shape, the sizes that follow from it, and the offsets of its sections. */
export interface TableLayout extends Readonly<Record<`${SectionName}Offset`, number>> {
  /** The shape. */
  readonly shape: TableShape;
  /** The number of features that each coordinate yields. */
  readonly featuresPerCoordinate: number;
  /** The number of features, with padding. */
  readonly featureCount: number;
  /** The dimension of a rotated vector. */
  readonly rotatedDimension: number;
  /** The number of rotations. */
  readonly roundCount: number;
  /** The number of buckets in a table. */
  readonly bucketCount: number;
  /** The descriptor for the kernels. */
  readonly descriptor: Float64Array;
}

function padDimension(dimension: number): number {
  return 16 * Math.ceil(dimension / 16);
}

/** The bytes of a point's codes, with their step size and padding. */
export function getCodeStride(dimension: number): number {
  return padDimension(dimension) + 16;
}

/** Lays out tables of this shape after the rows. */
export function createTableLayout(
  { size: rowCount, rowsEnd, transform }: VectorStorage,
  shape: TableShape,
): TableLayout {
  const { tableCount, axisCount } = shape;
  const dimension = transform.cols;
  const paddedDimension = padDimension(dimension);
  const codeStride = getCodeStride(dimension);
  const featuresPerCoordinate = transform.norm === MANHATTAN ? UNARY_FEATURE_COUNT : 1;
  const featureCount = featuresPerCoordinate * paddedDimension;
  // The map to the sphere adds a coordinate.
  const rotatedDimension = Math.max(MIN_ROTATED_DIMENSION, 1 << (32 - Math.clz32(featureCount)));
  const roundCount = MIXING_ROUND_COUNT + Math.ceil((SIGNATURE_BITS + 2 * tableCount * axisCount) / rotatedDimension);
  const bucketCount = (2 * axisCount) ** 2;
  const sections = new SectionTable(rowsEnd);
  const fields = {
    featuresPerCoordinate,
    rotatedDimension,
    roundCount,
    bucketCount,
    centerOffset: sections.add(8 * dimension),
    featureMeansOffset: sections.add(4 * featureCount),
    randomSignsOffset: sections.add(4 * roundCount * rotatedDimension),
    hammingDistanceTableOffset: sections.add(4 * (SIGNATURE_BITS + 1)),
    signaturesOffset: sections.add(rowCount * SIGNATURE_BYTES),
    codesOffset: sections.add(rowCount * codeStride),
    bucketStartsOffset: sections.add(4 * tableCount * (bucketCount + 1)),
    bucketRowsOffset: sections.add(4 * tableCount * rowCount),
  };
  const descriptor = encodeDescriptor(LshField, {
    ...shape,
    ...fields,
    rowCount,
    dimension,
    paddedDimension,
    codeStride,
  });
  return { ...fields, shape, featureCount, endOffset: sections.end, descriptor };
}
