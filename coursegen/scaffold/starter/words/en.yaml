site: My courses
course: My first course
description: Two short lessons to edit and make your own.
lessons:
  welcome:
    title: Welcome
    summary: See how a lesson is written and translated.
    quiz:
      - q: What must a translation hold?
        options:
          - text: A full copy of the lesson, with answers and code
            why: Answers, checks and exercise code come from the source lesson.
          - text: Only the words
            why: Everything else is inherited, so a fix in the source reaches every language.
    markdown: |
      This page is a Markdown file in `courses/first-course/`. Run `coursegen serve --watch`, change this sentence and save, and the page reloads.

      ## Translate it {#translate}

      Each language has a folder of its own. Until a lesson is translated, readers get the original with a notice.

      :::tip
      Run `coursegen check` to find broken links and faulty quizzes before you publish.
      :::
  first-exercise:
    title: A first exercise
    summary: Run Python in the browser and have your code checked.
    exercise:
      prompt: Change `double` so that it returns twice its argument.
      hints:
        - Python multiplies with `*`.
      checkLabels:
        positive: It doubles a positive number
        negative: It doubles a negative number
    markdown: |
      A code block marked `run` can be run in the reader's browser.

      ```python run
      for number in range(1, 4):
          print(number, number * number)
      ```

      The exercise below is checked there too. Its source is in the same folder as [the first lesson](welcome.md).
