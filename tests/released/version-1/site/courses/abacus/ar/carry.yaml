title: الحمل
markdown: |
  عشرة في عمود تساوي واحدًا في التالي.
exercise:
  prompt: ما الذي يسبق البرنامج؟
  optionText:
    text:
      text: اقرأ المسألة
      why: إنها تحدد المطلوب.
    code: اكتب فورًا
