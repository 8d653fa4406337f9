title:
  en: Web and Data Basics
  ar: أساسيات الويب والبيانات
description:
  en: Help a small library go digital, one short exercise at a time, with SQL, JavaScript and a little Python.
  ar: ساعد مكتبة صغيرة على التحول الرقمي بتمارين قصيرة في SQL وJavaScript وقليل من Python.
audience:
  en: Beginners who have written a few lines of code.
  ar: مبتدئون سبق لهم أن كتبوا بضعة أسطر من الشيفرة.
prerequisites:
  - en: Variables and loops in any programming language
    ar: المتغيرات والحلقات في أي لغة برمجة
outcomes:
  - en: Summarise a table with SQL
    ar: تلخيص جدول باستخدام SQL
  - en: Make a page respond to a click
    ar: جعل الصفحة تستجيب للنقر
  - en: Read an error and find its cause
    ar: قراءة رسالة الخطأ والعثور على سببه
source: en
sections:
  - id: write
    title:
      en: Write some code
      ar: اكتب الشيفرة
    lessons: [welcome, sql-queries, js-functions, dom-events]
  - id: reason
    title:
      en: Think it through
      ar: فكّر وحلّل
    lessons: [order-steps, spot-the-bug, fill-blanks, choose-well]
authors:
  - coursegen project (model-written)
translators:
  - coursegen project (model-translated, not reviewed by speakers)
