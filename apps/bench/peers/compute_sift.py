"""Computes the workload sift: OpenCV's SIFT descriptors of the photographs in Debian's plasma-workspace-wallpapers.

Usage: compute_sift.py OUTPUT.npy
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy

# The package's photographs, by members of the KDE community (LGPL-3). Its other images are drawings.
PHOTOGRAPH_NAMES = """Autumn BytheWater ColdRipple ColorfulCups DarkestHour EveningGlow FallenLeaf Grey Kite
OneStandsOut Path summer_1am""".split()
# Half of OpenCV's default, which finds too few keypoints in the smooth images.
CONTRAST_THRESHOLD = 0.02

with TemporaryDirectory() as directory:
    subprocess.run(["apt-get", "download", "plasma-workspace-wallpapers"], cwd=directory, check=True)
    subprocess.run(["dpkg-deb", "--extract", next(Path(directory).glob("*.deb")), directory], check=True)
    detector = cv2.SIFT_create(contrastThreshold=CONTRAST_THRESHOLD)
    descriptors = []
    for name in PHOTOGRAPH_NAMES:
        path = Path(directory, "usr/share/wallpapers", name, "contents/images/2560x1600.jpg")
        image = cv2.imdecode(numpy.fromfile(path, "uint8"), cv2.IMREAD_GRAYSCALE)
        descriptors.append(detector.detectAndCompute(image, None)[1])

# Without duplicates, no query is also a point.
rows = numpy.concatenate([rows for rows in descriptors if rows is not None])
numpy.save(sys.argv[1], numpy.unique(rows.astype("uint8"), axis=0))
