import math
import random

rng = random.Random(1)


def sample(n):
    xs = [rng.uniform(0, 6) for _ in range(n)]
    return [(x, math.sin(x) + rng.gauss(0, 0.3)) for x in xs]


train, valid = sample(60), sample(200)


def predict(x, k):
    nearest = sorted(train, key=lambda p: abs(p[0] - x))[:k]
    return sum(y for _, y in nearest) / k


def error(points, k):
    return sum((y - predict(x, k)) ** 2 for x, y in points) / len(points)
