// hnswlib behind a C interface, for hnswlib_graph.py, which defines SPACE as L2Space or InnerProductSpace.
#include <cstdint>
#include <hnswlib.h>

struct Graph {
  size_t dimension;
  hnswlib::SPACE space;
  hnswlib::HierarchicalNSW<float> index;

  template <class... Arguments>
  Graph(size_t dimension, Arguments... arguments) : dimension(dimension), space(dimension), index(&space, arguments...) {}
};

extern "C" {
Graph* build_graph(size_t dimension, const float* points, size_t row_count, size_t m, size_t ef_construction) {
  Graph* graph = new Graph(dimension, row_count, m, ef_construction);
  for (size_t id = 0; id < row_count; id++) graph->index.addPoint(points + id * dimension, id);
  return graph;
}

Graph* load_graph(size_t dimension, const char* path) { return new Graph(dimension, std::string(path)); }

void save_graph(Graph* graph, const char* path) { graph->index.saveIndex(path); }

void free_graph(Graph* graph) { delete graph; }

void set_ef(Graph* graph, size_t ef) { graph->index.setEf(ef); }

// Writes up to k ids for each query, nearest first. hnswlib has no batch algorithm: its own bindings run this loop.
void search_nearest(Graph* graph, const float* queries, size_t query_count, size_t k, uint32_t* ids) {
  for (size_t i = 0; i < query_count; i++) {
    auto heap = graph->index.searchKnn(queries + i * graph->dimension, k);
    for (; !heap.empty(); heap.pop()) ids[i * k + heap.size() - 1] = heap.top().second;
  }
}
}
