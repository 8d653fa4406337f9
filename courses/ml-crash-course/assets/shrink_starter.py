import numpy as np


def ridge(X, y, alpha):
    return np.linalg.solve(X.T @ X, X.T @ y)


def soft_threshold(w, t):
    return w
