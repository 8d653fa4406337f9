- id: overfitting
  term: فرط التخصيص
  definition: تعلّم الضجيج في بيانات التدريب، مما يضعف التنبؤ على البيانات الجديدة.
  lesson: overfitting
- id: underfitting
  term: نقص التخصيص
  definition: عجز النموذج عن التقاط النمط لشدة بساطته أو تقييده.
  lesson: overfitting
- id: validation-set
  term: مجموعة التحقق
  definition: أمثلة تُستبعد من التدريب وتُستخدم لمقارنة النماذج والإعدادات.
  lesson: overfitting
- id: cross-validation
  term: التحقق المتقاطع
  definition: تقسيم البيانات إلى طيّات، والتحقق على كل منها بالتناوب، ثم حساب متوسط النتائج.
  lesson: overfitting
- id: regularisation
  term: التنظيم
  definition: عقوبة أو قيد يمنع النموذج من الإفراط في التعقيد.
  lesson: ridge-lasso
- id: ridge
  term: انحدار ريدج
  definition: انحدار خطي بعقوبة على مجموع مربعات الأوزان.
  lesson: ridge-lasso
- id: lasso
  term: لاسو
  definition: انحدار خطي بعقوبة على مجموع القيم المطلقة للأوزان، قد تجعل بعضها صفرًا.
  lesson: ridge-lasso
- id: hyperparameter
  term: المعامل الفائق
  definition: إعداد يُختار قبل التدريب، مثل أقصى عمق للشجرة.
  lesson: tree-settings
- id: gini-impurity
  term: مؤشر جيني
  definition: مقياس لاختلاط الفئات في مجموعة، قيمته صفر حين تكون كلها من فئة واحدة.
  lesson: tree-settings
- id: grid-search
  term: البحث الشبكي
  definition: تقييم كل توليفة من القيم المحددة للمعاملات الفائقة.
  lesson: grid-random-search
- id: random-search
  term: البحث العشوائي
  definition: تقييم عدد ثابت من توليفات المعاملات الفائقة المسحوبة عشوائيًا.
  lesson: grid-random-search
- id: data-leakage
  term: تسرّب البيانات
  definition: استخدام معلومات في التدريب لن تتاح عند التنبؤ، مما يجعل النتائج مضللة.
  lesson: grid-random-search
