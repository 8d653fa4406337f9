# What only the source lesson holds; its translations inherit it.
welcome:
  order: 1
  quiz:
    - answer: 1
first-exercise:
  order: 2
  exercise:
    kind: python
    starter: |
      def double(number):
          return number
    solution: |
      def double(number):
          return number * 2
    checks:
      - id: positive
        test: double(4) == 8
      - id: negative
        test: double(-3) == -6
