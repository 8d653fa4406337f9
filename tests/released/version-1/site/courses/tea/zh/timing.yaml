level: easy
title: 时间
summary: 让程序来看时间。
exercise:
  title: 最长的等待
  prompt: 把 `longest` 设为 `teas.csv` 中最大的分钟数。
  hints:
    - 试试 `max`。
  explanation: 数值在转换之前是文本。
  checkLabels:
    value: 时间正确
    whole: 它是整数
markdown: |
  ## 浸泡 {#steeping}

  每种茶的[浸泡](term:steep)时间各不相同。

  ```python file=timing_starter.py
  ```
