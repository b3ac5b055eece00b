"""The median seconds for one image, on one thread: images.py SETUP augment|grey|rows FILE SIZE"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import math
import random
import statistics
import sys
import time
import warnings

import numpy as np

setup, task, file, size = sys.argv[1:]
size = int(size)
images = list(np.fromfile(file, np.uint8).reshape(-1, size, size))


def pillow(image):
    angle, zoom = math.radians(random.uniform(-15, 15)), random.uniform(0.85, 1.15)
    cos, sin, mirror = math.cos(angle) / zoom, math.sin(angle) / zoom, random.choice([-1, 1])
    x, y = (size * (0.5 + random.uniform(-0.1, 0.1)) for _ in range(2))
    across = (mirror * cos, mirror * sin, size / 2 - mirror * (cos * x + sin * y))
    down = (-sin, cos, size / 2 + sin * x - cos * y)
    image.transform(image.size, Image.AFFINE, across + down, Image.BILINEAR)


def mixture(image):
    features = [image] if task == "grey" else [image, np.indices(image.shape)[0]]
    points = np.stack([feature.ravel() for feature in features], 1).astype(setup)
    GaussianMixture(
        3,
        max_iter=10,
        tol=0,
        init_params="random_from_data",
        weights_init=np.full(3, 1 / 3),
        means_init=[[mean] * len(features) for mean in (60, 120, 180)],
        precisions_init=[np.eye(len(features)) / 900] * 3,
    ).fit(points)


if setup == "pillow":
    from PIL import Image

    images, work = [Image.fromarray(image) for image in images], pillow
elif setup == "torchvision":
    import torch
    from torchvision.transforms import InterpolationMode, v2

    affine = v2.RandomAffine(15, (0.1, 0.1), (0.85, 1.15), interpolation=InterpolationMode.BILINEAR)
    images = [torch.from_numpy(image)[None] for image in images]
    work = v2.Compose([v2.RandomHorizontalFlip(), affine])
else:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.mixture import GaussianMixture

    warnings.simplefilter("ignore", ConvergenceWarning)
    work = mixture

times, began = [], time.perf_counter()
while time.perf_counter() - began < 1:
    for image in images:
        start = time.perf_counter()
        work(image)
        times.append(time.perf_counter() - start)
print(statistics.median(times))
