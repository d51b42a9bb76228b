// nanoflann behind a C interface, for nanoflann_tree.py, which defines DIMENSION, SCALAR and METRIC.
#include <cstdint>
#include <nanoflann.hpp>
#include <vector>

struct PointSet {
  const SCALAR* values;
  size_t row_count;
  size_t kdtree_get_point_count() const { return row_count; }
  SCALAR kdtree_get_pt(size_t row, size_t column) const { return values[row * DIMENSION + column]; }
  template <class Box>
  bool kdtree_get_bbox(Box&) const { return false; }
};

struct Tree {
  PointSet points;
  nanoflann::KDTreeSingleIndexAdaptor<nanoflann::METRIC<SCALAR, PointSet>, PointSet, DIMENSION, uint32_t> index;
  std::vector<uint32_t> result_ids;
  Tree(const SCALAR* values, size_t row_count) : points{values, row_count}, index(DIMENSION, points) { result_ids.reserve(1); }
};

extern "C" {
Tree* build_tree(const SCALAR* values, size_t row_count) { return new Tree(values, row_count); }

void free_tree(Tree* tree) { delete tree; }

void search_nearest(Tree* tree, const SCALAR* queries, size_t query_count, size_t k, uint32_t* ids, SCALAR* distances) {
  for (size_t i = 0; i < query_count; i++) tree->index.knnSearch(queries + i * DIMENSION, k, ids + i * k, distances + i * k);
}

// The ids stay valid until the next call. For L2, `radius` is squared.
const uint32_t* search_within(Tree* tree, const SCALAR* queries, size_t query_count, double radius, uint64_t* offsets) {
  std::vector<nanoflann::ResultItem<uint32_t, SCALAR>> matches;
  tree->result_ids.clear();
  for (size_t i = 0; i < query_count; i++) {
    tree->index.radiusSearch(queries + i * DIMENSION, radius, matches);
    for (const auto& match : matches) tree->result_ids.push_back(match.first);
    offsets[i + 1] = tree->result_ids.size();
  }
  return tree->result_ids.data();
}
}
