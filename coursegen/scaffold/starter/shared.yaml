# What only the source lesson holds; its translations inherit it.
welcome:
  order: 1
  quiz:
    - answer: 1
first-exercise:
  order: 2
  exercise:
    kind: order
    items: [seed, root, shoot, leaves]
