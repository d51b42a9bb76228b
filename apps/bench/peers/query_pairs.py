"""Times SciPy's query_pairs on a file of 2-D float64 points. Prints the best time in ms and the number of pairs."""

import sys
import timeit

import numpy as np
from scipy.spatial import KDTree

tree = KDTree(np.fromfile(sys.argv[1]).reshape(-1, 2))
radius = float(sys.argv[2])
seconds = min(timeit.repeat(lambda: tree.query_pairs(radius, output_type="ndarray"), number=1, repeat=3))
print(1000 * seconds, len(tree.query_pairs(radius, output_type="ndarray")))
