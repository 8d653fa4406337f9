title: Cups
markdown: |
  A litre fills four cups.
exercise:
  kind: web
  mode: js
  title: Litres to cups
  prompt: Finish `cups`.
  hints:
  - Multiply.
  explanation: Four for each litre.
  starterFile:
    js: cups_starter.txt
  solutionFile:
    js: cups_solution.txt
  checks:
  - id: two
    test: return cups(2) === 8;
  checkLabels:
    two: Two litres fill eight
