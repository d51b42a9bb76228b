export { BruteForce } from "./exact/flat/brute-force";
