checkpoints:
  brewing:
  - id: longer
    q: Which steeps longer?
    options:
    - Green tea
    - Black tea
    answer: 1
  - q: How many minutes for green tea?
    accept:
    - '2'
final:
- id: herb
  q: Which is not from the tea plant?
  options:
  - text: Mint
    why: It is a herb.
  - text: Green tea
  answer: 0
  shuffle: true
- q: Which have caffeine?
  options:
  - Green tea
  - Black tea
  - Mint
  answer:
  - 0
  - 1
- id: litre
  q: How many cups in a litre?
  accept:
  - '4'
