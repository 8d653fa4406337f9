def impurity(rows):
    p = sum(y for _, y in rows) / len(rows)
    return len(rows) * 2 * p * (1 - p)


def grow(rows, max_depth, min_leaf=1):
    rows = sorted(rows)
    cuts = [i for i in range(min_leaf, len(rows) - min_leaf + 1) if rows[i - 1][0] < rows[i][0]]
    if max_depth == 0 or not cuts or impurity(rows) == 0:
        return int(2 * sum(y for _, y in rows) > len(rows))
    i = min(cuts, key=lambda i: impurity(rows[:i]) + impurity(rows[i:]))
    return (
        (rows[i - 1][0] + rows[i][0]) / 2,
        grow(rows[:i], max_depth - 1, min_leaf),
        grow(rows[i:], max_depth - 1, min_leaf),
    )


def predict(tree, x):
    while isinstance(tree, tuple):
        tree = tree[1] if x <= tree[0] else tree[2]
    return tree


def accuracy(tree, rows):
    return sum(predict(tree, x) == y for x, y in rows) / len(rows)
