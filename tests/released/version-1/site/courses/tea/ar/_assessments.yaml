checkpoints:
  brewing:
  - id: longer
    q: أيهما يُنقع أطول؟
    options:
    - الشاي الأخضر
    - الشاي الأسود
  - q: كم دقيقة للشاي الأخضر؟
    accept:
    - '2'
final:
- id: herb
  q: أيها ليس من نبتة الشاي؟
  options:
  - text: النعناع
    why: إنه عشبة.
  - text: الشاي الأخضر
- q: أيها يحوي الكافيين؟
  options:
  - الشاي الأخضر
  - الشاي الأسود
  - النعناع
- id: litre
  q: كم كوبًا في اللتر؟
  accept:
  - '4'
