# Model-translated, and not reviewed by a speaker.
site: 我的课程
course: 我的第一门课程
description: 两节简短的课，可随意修改。
lessons:
  welcome:
    title: 欢迎
    summary: 了解如何编写和翻译一节课。
    quiz:
      - q: 译文必须包含什么？
        options:
          - text: 整节课的副本，包括答案和代码
            why: 答案、检查项和练习代码都来自原文。
          - text: 只需文字
            why: 其余内容都会继承，所以修正原文后，所有语言都会更新。
    markdown: |
      本页是 `courses/first-course/` 中的一个 Markdown 文件。运行 `coursegen serve --watch`，修改这句话并保存，页面就会刷新。

      ## 翻译这节课 {#translate}

      每种语言都有自己的文件夹。在一节课译好之前，读者会看到原文和一条提示。

      :::tip
      发布前运行 `coursegen check`，找出失效的链接和有误的测验。
      :::
  first-exercise:
    title: 第一个练习
    summary: 在浏览器中运行 Python 并检查你的代码。
    exercise:
      prompt: 修改 `double`，让它返回参数的两倍。
      hints:
        - Python 用 `*` 做乘法。
      checkLabels:
        positive: 能把正数翻倍
        negative: 能把负数翻倍
    markdown: |
      标有 `run` 的代码块可以在读者的浏览器中运行。

      ```python run
      for number in range(1, 4):
          print(number, number * number)
      ```

      下面的练习也在浏览器中检查。它的源文件与[第一节课](welcome.md)在同一个文件夹中。
