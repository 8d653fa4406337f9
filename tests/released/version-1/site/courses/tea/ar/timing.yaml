title: التوقيت
summary: دع برنامجًا يراقب الساعة.
markdown: |
  ## النقع {#steeping}

  لكل شاي مدة [نقع](term:steep) خاصة.

  ```python file=timing_starter.py
  ```
exercise:
  title: أطول انتظار
  prompt: اجعل `longest` أكبر عدد دقائق في `teas.csv`.
  hints:
  - جرّب `max`.
  explanation: القيم نصوص حتى تُحوَّل.
  checkLabels:
    value: الوقت صحيح
    whole: إنه عدد صحيح
