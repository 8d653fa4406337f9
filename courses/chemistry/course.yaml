title:
  en: "Chemistry: Counting Atoms"
  ar: "الكيمياء: عدّ الذرات"
description:
  en: Read a formula, balance an equation, and work out how much a reaction will make.
  ar: اقرأ صيغة كيميائية، ووازن معادلة، واحسب كمية ما ينتجه التفاعل.
audience:
  en: Pupils of about 14 to 16, and anyone who is coming back to chemistry.
  ar: طلاب في نحو الرابعة عشرة إلى السادسة عشرة، وكل من يعود إلى الكيمياء بعد انقطاع.
prerequisites:
  - en: Multiplying and dividing decimals
    ar: ضرب الأعداد العشرية وقسمتها
outcomes:
  - en: Count the atoms in a formula
    ar: عدّ الذرات في صيغة كيميائية
  - en: Balance a chemical equation
    ar: موازنة معادلة كيميائية
  - en: Predict the mass of a product
    ar: توقّع كتلة مادة ناتجة
source: en
sections:
  - id: counting
    title:
      en: From atoms to grams
      ar: من الذرات إلى الغرامات
    lessons: [formulas, equations, moles]
authors:
  - coursegen project (model-written)
translators:
  - coursegen project (model-translated, not reviewed by speakers)
