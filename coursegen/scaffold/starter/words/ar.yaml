# Model-translated, and not reviewed by a speaker.
site: دوراتي
course: دورتي الأولى
description: درسان قصيران تعدّلهما كما تشاء.
lessons:
  welcome:
    title: مرحبًا
    summary: تعرّف على طريقة كتابة الدرس وترجمته.
    quiz:
      - q: ما الذي يجب أن تحتويه الترجمة؟
        options:
          - text: نسخة كاملة من الدرس مع الإجابات والشيفرة
            why: تأتي الإجابات والفحوص وشيفرة التمرين من الدرس الأصلي.
          - text: الكلمات فقط
            why: كل ما عداها موروث، فيصل أي تصحيح في الأصل إلى جميع اللغات.
    markdown: |
      هذه الصفحة ملف Markdown في `courses/first-course/`. شغّل `coursegen serve --watch` ثم غيّر هذه الجملة واحفظ الملف، فتتحدّث الصفحة.

      ## ترجم الدرس {#translate}

      لكل لغة مجلد خاص بها. وإلى أن يُترجَم الدرس، يرى القرّاء الأصل مع تنبيه.

      :::tip
      شغّل `coursegen check` لتكتشف الروابط المعطلة وأخطاء الاختبارات قبل النشر.
      :::
  first-exercise:
    title: التمرين الأول
    summary: شغّل Python في المتصفح وتحقق من شيفرتك.
    exercise:
      prompt: عدّل `double` لتعيد ضعف العدد الممرَّر إليها.
      hints:
        - رمز الضرب في Python هو `*`.
      checkLabels:
        positive: تضاعف عددًا موجبًا
        negative: تضاعف عددًا سالبًا
    markdown: |
      يمكن تشغيل أي كتلة شيفرة موسومة بـ `run` في متصفح القارئ.

      ```python run
      for number in range(1, 4):
          print(number, number * number)
      ```

      ويُفحَص التمرين أدناه في المتصفح أيضًا. تجد ملفه في مجلد [الدرس الأول](welcome.md) نفسه.
