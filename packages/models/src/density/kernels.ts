// The kernels of a density estimate. Each is a function of u = distance / bandwidth, with the value 1 at 0.
import type { Random } from "@knnkit/core";

/** The names of the kernels. */
export const KERNEL_NAMES = ["gaussian", "tophat", "epanechnikov", "exponential", "linear", "cosine"] as const;

/** The shape of the density around each training point. */
export type KernelName = (typeof KERNEL_NAMES)[number];

/** These terms of the cosine kernel's series reach float64 precision in every dimension. */
const COSINE_TERM_COUNT = 12;

/** ln of the volume of the unit ball, from V(d) = V(d − 2) × 2π / d. */
function computeLogBallVolume(dimension: number): number {
  let logVolume = dimension % 2 === 1 ? Math.LN2 : 0;
  for (let d = dimension; d > 1; d -= 2) logVolume += Math.log((2 * Math.PI) / d);
  return logVolume;
}

/** The mean of cos(πu / 2) over the unit ball: Σ (−1)ⁿ (π/2)²ⁿ⁺¹ / ((d + 1) ⋯ (d + 2n + 1)). */
function computeCosineMean(dimension: number): number {
  let [sum, term] = [0, Math.PI / 2 / (dimension + 1)];
  for (let n = 1; n <= COSINE_TERM_COUNT; n++) {
    sum += term;
    term *= -((Math.PI / 2) ** 2) / ((dimension + 2 * n) * (dimension + 2 * n + 1));
  }
  return sum;
}

/** ln of the kernel's integral over `dimension` dimensions, at bandwidth 1. */
export function computeLogKernelMass(kernel: KernelName, dimension: number): number {
  if (kernel === "gaussian") return (dimension * Math.log(2 * Math.PI)) / 2;
  let logMass = computeLogBallVolume(dimension);
  if (kernel === "exponential") for (let d = 2; d <= dimension; d++) logMass += Math.log(d);
  else if (kernel === "epanechnikov") logMass += Math.log(2 / (dimension + 2));
  else if (kernel === "linear") logMass -= Math.log(dimension + 1);
  else if (kernel === "cosine") logMass += Math.log(computeCosineMean(dimension));
  return logMass;
}

/** Whether the kernel is 0 from u = 1 on. */
export function isCompact(kernel: KernelName): boolean {
  return kernel !== "gaussian" && kernel !== "exponential";
}

/** The value of a compact kernel at u in [0, 1). */
export function evaluateCompactKernel(kernel: KernelName, u: number): number {
  if (kernel === "epanechnikov") return 1 - u * u;
  if (kernel === "linear") return 1 - u;
  return kernel === "cosine" ? Math.cos((Math.PI / 2) * u) : 1;
}

/** Draws u, whose density is proportional to uᵈ⁻¹ × the kernel. Products of roots of uniform numbers give the beta laws. */
function drawRadius(kernel: KernelName, dimension: number, random: Random): number {
  const drawRoot = (degree: number): number => random.uniform() ** (1 / degree);
  if (kernel === "tophat") return drawRoot(dimension);
  if (kernel === "epanechnikov") return drawRoot(dimension) * drawRoot(dimension + 2);
  if (kernel === "exponential") {
    let radius = 0;
    for (let d = 0; d < dimension; d++) radius -= Math.log(1 - random.uniform());
    return radius;
  }
  for (;;) {
    const radius = drawRoot(dimension) * drawRoot(dimension + 1);
    // The cosine is at most π/2 times the linear kernel, so rejection accepts at least 2/π of its draws.
    if (kernel === "linear" || random.uniform() * (Math.PI / 2) * (1 - radius) <= evaluateCompactKernel(kernel, radius))
      return radius;
  }
}

/** Fills `offset` with a point that is drawn from the kernel at bandwidth 1. */
export function drawKernelOffset(kernel: KernelName, random: Random, offset: Float64Array): void {
  let squaredNorm = 0;
  for (let j = 0; j < offset.length; j++) {
    offset[j] = random.normal();
    squaredNorm += offset[j] * offset[j];
  }
  if (kernel === "gaussian" || squaredNorm === 0) return;
  const factor = drawRadius(kernel, offset.length, random) / Math.sqrt(squaredNorm);
  for (let j = 0; j < offset.length; j++) offset[j] *= factor;
}
