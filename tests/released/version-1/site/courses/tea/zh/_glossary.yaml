- id: oxidation
  term: 氧化
  definition: '*空气*对叶子的作用。'
  lesson: leaves
- id: steep
  term: 浸泡
  definition: 放在热水里。
  lesson: timing
- id: tannin
  term: 单宁
  definition: 使茶发苦的物质。
