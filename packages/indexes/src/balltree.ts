export { type BallNode, BallTree, type BallTreeOptions } from "./exact/balltree/ball-tree";
