title: 进位
order: 2
markdown: |
  满十向前一档进一。
exercise:
  kind: choice
  prompt: 写程序之前先做什么？
  multiple: false
  options:
  - text
  - code
  correct:
  - text
  optionText:
    text:
      text: |-
        读懂
        题目
      why: |-
        题目说明
        要做什么。
    code: |-
      马上
      敲代码
