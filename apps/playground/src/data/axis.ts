// Both axes are scaled to −1..1, so the model's distances are those on the screen.
import { scaleLinear } from "d3-scale";

/** The fraction of an axis that the data spans. */
const DATA_FRACTION = 0.92;
/** A formatted value resolves about this many steps along its axis. */
const RESOLUTION = 500;

/** A position in plot coordinates. */
export type Point2d = readonly [number, number];

/** A labeled position on an axis. */
export interface Tick {
  /** The distance from the start of the axis, from 0 to 1. */
  readonly fraction: number;
  readonly label: string;
}

/** A linear mapping between the values of a column and plot coordinates. */
export class Axis {
  private readonly center: number;
  private readonly halfRange: number;

  constructor(
    readonly title: string,
    values: readonly number[],
  ) {
    const [min, max] = [Math.min(...values), Math.max(...values)];
    this.center = min / 2 + max / 2;
    this.halfRange = (max / 2 - min / 2 || Math.abs(min) / 2 || 1) / DATA_FRACTION;
  }

  /** Converts a value of the column to a plot coordinate. */
  toCoordinate(value: number): number {
    return (value - this.center) / this.halfRange;
  }

  /** Converts a plot coordinate to a value of the column. */
  toValue(coordinate: number): number {
    return this.center + coordinate * this.halfRange;
  }

  /** Formats a value with enough digits to distinguish `stepCount` steps along the axis. */
  formatValue(value: number, stepCount: number = RESOLUTION): string {
    const domain = [this.toValue(-1), this.toValue(1)];
    const magnitude = Math.max(...domain.map(Math.abs));
    return scaleLinear(domain, [0, 1]).tickFormat(stepCount, magnitude >= 1e7 || magnitude < 1e-3 ? "s" : ",f")(value);
  }

  /** Returns about `tickCount` ticks at round values. */
  createTicks(tickCount: number): Tick[] {
    const scale = scaleLinear([this.toValue(-1), this.toValue(1)], [0, 1]);
    return scale
      .ticks(tickCount)
      .map((value) => ({ fraction: scale(value), label: this.formatValue(value, tickCount) }));
  }
}
