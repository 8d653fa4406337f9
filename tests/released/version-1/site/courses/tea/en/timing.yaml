title: Timing
order: 3
readMinutes: 2
level: easy
summary: Let a program watch the clock.
markdown: |
  ## Steeping {#steeping}

  Each tea [steeps](term:steep) for its own time.

  ```python file=timing_starter.py
  ```
exercise:
  kind: python
  title: The longest wait
  prompt: Set `longest` to the most minutes in `teas.csv`.
  hints:
  - Try `max`.
  explanation: Values are text until converted.
  files:
  - teas.csv
  starterFile: timing_starter.py
  solutionFile: timing_solution.py
  checks:
  - id: value
    test: longest == 4
  - id: whole
    test: assert isinstance(longest, int), 'Use int()'
  checkLabels:
    value: The time is right
    whole: It is a whole number
