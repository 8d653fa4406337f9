title:
  en: The tea house
  ar: بيت الشاي
  zh: 茶馆
languages:
- en
- ar
- zh
baseUrl: https://example.org/ml/
