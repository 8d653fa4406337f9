title: Carrying
exercise:
  prompt: What comes before a program?
  optionText:
    text:
      text: Read the task
      why: It says what to do.
    code: Type at once
markdown: |
  Ten on one rod is one on the next.
