title: 杯数
exercise:
  title: 升换算成杯
  prompt: 补全 `cups`。
  hints:
    - 用乘法。
  explanation: 每升四杯。
  checkLabels:
    two: 两升倒满八杯
markdown: |
  一升能倒满四杯。
