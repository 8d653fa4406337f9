title: {en: Gallery, ar: المعرض}
description: {en: Everything that the theme styles., ar: كل ما يُنسّقه القالب.}
languages: [en, ar]
baseUrl: https://example.org/ml/
editUrl: https://example.org/edit/{path}
license: CC BY 4.0
