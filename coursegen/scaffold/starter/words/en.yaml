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
          - text: A full copy of the lesson, with its answers
            why: The answers come from the source lesson.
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
    summary: Put steps in order, and have them checked.
    exercise:
      prompt: How does a bean grow? Put the steps in order.
      hints:
        - The root comes before the shoot.
      itemText:
        seed: The seed takes in water
        root: A root grows down
        shoot: A shoot grows up
        leaves: The first leaves open
    markdown: |
      A bean seed needs **water**, **air** and **warmth** to start growing.

      Try the exercise below. Then put in steps from your own subject. Its file is in the same folder as [the first lesson](welcome.md).
