import numpy as np

X = np.array([[-2, -2.1], [-1, -0.9], [0, 0.1], [1, 0.9], [2, 2.0]])
y = np.array([-3.7, -2.3, -0.3, 2.3, 4.0])

for alpha in (0, 0.1, 1, 10):
    w = np.linalg.solve(X.T @ X + alpha * np.eye(2), X.T @ y)
    print(f"alpha={alpha:<4} w1={w[0]:5.2f} w2={w[1]:5.2f}")
