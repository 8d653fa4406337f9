title:
  en: Tea by numbers
  ar: الشاي بالأرقام
  zh: 数字里的茶
description:
  en: Brew a pot, then run a tea shop with code.
  ar: حضّر إبريقًا، ثم أدر متجر شاي بالبرمجة.
  zh: 先泡一壶茶，再用代码经营茶店。
audience:
  en: New programmers
  ar: المبرمجون الجدد
  zh: 编程新手
prerequisites:
- en: A kettle
  ar: غلاية
  zh: 一把水壶
outcomes:
- en: Brew a good cup
  ar: تحضير كوب جيد
  zh: 泡一杯好茶
- en: Count the stock
  ar: جرد المخزون
  zh: 清点库存
source: en
sections:
- id: brewing
  title:
    en: Brewing
    ar: التحضير
    zh: 冲泡
  lessons:
  - leaves
  - water
  - timing
- id: shop
  title:
    en: The shop
    ar: المتجر
    zh: 茶店
  lessons:
  - stock
  - counter
  - cups
  - slips
  - receipt
  - about
passMark: 60
license: CC BY 4.0
authors:
- coursegen project (model-written)
translators:
- coursegen project (model-translated)
