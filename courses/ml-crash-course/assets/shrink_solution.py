import numpy as np


def ridge(X, y, alpha):
    penalty = alpha * np.eye(X.shape[1])
    return np.linalg.solve(X.T @ X + penalty, X.T @ y)


def soft_threshold(w, t):
    return np.sign(w) * np.maximum(np.abs(w) - t, 0)
