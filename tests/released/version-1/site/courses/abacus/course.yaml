title:
  en: The abacus
  ar: المعداد
  zh: 算盘
source: zh
