checkpoints:
  brewing:
    - id: longer
      q: 哪种泡得更久？
      options:
        - 绿茶
        - 红茶
    - q: 绿茶泡几分钟？
final:
  - id: herb
    q: 哪个不是来自茶树？
    options:
      - text: 薄荷
        why: 它是香草。
      - text: 绿茶
  - q: 哪些含咖啡因？
    options:
      - 绿茶
      - 红茶
      - 薄荷
  - id: litre
    q: 一升是几杯？
