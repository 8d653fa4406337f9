title:
  en: Machine Learning Crash Course
  ar: دورة مكثفة في تعلّم الآلة
  zh: 机器学习速成课
  bg: Ускорен курс по машинно обучение
description:
  en: Build models that work on new data. Spot overfitting, rein it in, and tune settings without fooling yourself.
  ar: ابنِ نماذج تنجح مع البيانات الجديدة. اكتشف فرط التخصيص واكبحه، واضبط الإعدادات دون أن تخدع نفسك.
  zh: 构建在新数据上也管用的模型：识别并抑制过拟合，调参时不自欺欺人。
  bg: Създавайте модели, които работят с нови данни. Разпознавайте и овладявайте преобучението и настройвайте, без да се заблуждавате.
audience:
  en: Programmers who have trained a first model and want to know whether to trust it.
  ar: مبرمجون درّبوا نموذجهم الأول ويريدون أن يعرفوا هل يمكن الوثوق به.
  zh: 训练过第一个模型、想知道它是否可信的程序员。
  bg: Програмисти, които са обучили първия си модел и искат да знаят дали могат да му вярват.
prerequisites:
  - en: Python functions, lists and loops
    ar: الدوال والقوائم والحلقات في Python
    zh: Python 的函数、列表和循环
    bg: Функции, списъци и цикли в Python
  - en: School algebra; a little matrix notation helps in one lesson
    ar: الجبر المدرسي، ويفيد الإلمام بالمصفوفات في أحد الدروس
    zh: 中学代数；有一课会用到少量矩阵记号
    bg: Училищна алгебра; в един от уроците помагат основни познания за матрици
outcomes:
  - en: Diagnose overfitting and underfitting from two errors
    ar: تشخيص فرط التخصيص ونقصه من خطأي التدريب والتحقق
    zh: 根据两种误差判断过拟合与欠拟合
    bg: Да разпознавате преобучение и недообучение по двете грешки
  - en: Choose between ridge and lasso
    ar: الاختيار بين ريدج ولاسو
    zh: 在岭回归与 Lasso 之间做出选择
    bg: Да избирате между Ridge и Lasso
  - en: Control the growth of a decision tree
    ar: التحكم في نمو شجرة القرار
    zh: 控制决策树的生长
    bg: Да управлявате растежа на дърво на решенията
  - en: Search for hyperparameters and report an honest score
    ar: البحث عن المعاملات الفائقة وتقديم نتيجة موثوقة
    zh: 搜索超参数并报告可信的分数
    bg: Да търсите хиперпараметри и да отчитате достоверен резултат
source: en
sections:
  - id: generalisation
    title:
      en: Models that generalise
      ar: نماذج قادرة على التعميم
      zh: 让模型学会泛化
      bg: Модели, които обобщават
    lessons: [overfitting, ridge-lasso]
  - id: tuning
    title:
      en: Tuning the settings
      ar: ضبط الإعدادات
      zh: 超参数调优
      bg: Настройване на хиперпараметри
    lessons: [tree-settings, grid-random-search]
passMark: 80
authors:
  - coursegen project (model-written)
translators:
  - coursegen project (model-translated, not reviewed by speakers)
