export { type KdNode, KdTree, type KdTreeOptions } from "./exact/kdtree/kd-tree";
