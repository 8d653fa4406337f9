- id: oxidation
  term: Oxidation
  definition: What *air* does to a leaf.
  lesson: leaves
- id: steep
  term: Steep
  definition: To leave in hot water.
  lesson: timing
- id: tannin
  term: Tannin
  definition: What makes tea bitter.
