- id: oxidation
  term: الأكسدة
  definition: ما يفعله *الهواء* بالورقة.
- id: steep
  term: النقع
  definition: الترك في ماء ساخن.
- id: tannin
  term: التانين
  definition: ما يجعل الشاي مرًّا.
