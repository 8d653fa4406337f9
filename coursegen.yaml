title:
  en: Learn by Doing
  ar: تعلّم بالممارسة
  zh: 边做边学
  bg: Учене чрез практика
description:
  en: Short courses on machine learning, data and the web, with exercises that run in your browser.
  ar: دورات قصيرة في تعلّم الآلة والبيانات والويب، مع تمارين تعمل في متصفحك.
  zh: 关于机器学习、数据和 Web 的短课程，练习可直接在浏览器中运行。
  bg: Кратки курсове по машинно обучение, данни и уеб с упражнения, които се изпълняват в браузъра ви.
languages: [en, ar, zh, bg]
license: CC BY 4.0
