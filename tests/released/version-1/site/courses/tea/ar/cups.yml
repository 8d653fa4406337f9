title: الأكواب
markdown: |
  يملأ اللتر أربعة أكواب.
exercise:
  title: من اللترات إلى الأكواب
  prompt: أكمل `cups`.
  hints:
  - اضرب.
  explanation: أربعة لكل لتر.
  checkLabels:
    two: لتران يملآن ثمانية
