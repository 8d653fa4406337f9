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
          - text: 整节课的副本，包括答案
            why: 答案来自原文。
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
    summary: 给步骤排序，并检查是否正确。
    exercise:
      prompt: 豆子是怎样生长的？请给步骤排序。
      hints:
        - 先长根，后长芽。
      itemText:
        seed: 种子吸收水分
        root: 根向下生长
        shoot: 芽向上生长
        leaves: 第一批叶子展开
    markdown: |
      豆种发芽需要**水**、**空气**和**适宜的温度**。

      试试下面的练习，再换成你自己学科的步骤。它的源文件与[第一节课](welcome.md)在同一个文件夹中。
