import { BIT_HAMMING, COSINE, NO_FORMULA } from "../assembly/shared/constants";

/** Whether a kernel computes every distance of this formula. For the others it may write NaN, which TypeScript replaces. */
export function isComputedInKernel(formula: number): boolean {
  return formula === BIT_HAMMING || (formula !== NO_FORMULA && formula < COSINE);
}
