checkpoints:
  generalisation:
    - id: both-high
      q: Training and validation errors are both high and nearly equal. What should you try?
      options:
        - text: A stronger penalty
          why: That restricts a model that is already too rigid.
        - text: Less training data
          why: Fewer examples will not reveal the missing pattern.
        - text: A more flexible model
          why: Two high errors suggest underfitting.
      answer: 2
    - id: penalty-units
      q: Why scale features before fitting ridge or lasso?
      options:
        - text: So that the penalty does not depend on their units
          why: The size of a weight depends on the unit of its feature.
        - text: To remove the noise
          why: Scaling changes the signal and the noise alike.
      answer: 0
  tuning:
    - id: leaf-count
      q: A tree is trained on 200 rows with `min_samples_leaf=20`. At most how many leaves can it have?
      accept:
        - '10'
      why: Each leaf needs 20 rows, and 200 / 20 = 10.
    - id: edge
      q: A search over depths 2, 3 and 4 picks 4. What is a sensible next step?
      options:
        - text: Declare 4 the best possible depth
          why: Greater depths were never tried.
        - text: Extend the range upwards
          why: The winner is at the edge, so a better value may lie beyond it.
      answer: 1
final:
  - id: pick-model
    q: Which model would you choose?
    options:
      - text: Training error 0.00, validation error 0.30
        why: It remembers well, but predicts worst of the three.
      - text: Training error 0.10, validation error 0.12
        why: It has the lowest error on unseen data.
      - text: Training error 0.25, validation error 0.25
        why: A small gap is no help when both errors are high.
    answer: 1
  - id: less-flexible
    q: Which changes make a model less flexible? Choose all that apply.
    options:
      - text: More neighbours
        why: Averaging more points smooths the predictions.
      - text: A larger `alpha`
        why: A stronger penalty holds the weights closer to zero.
      - text: A smaller `max_depth`
        why: The tree can ask fewer questions.
      - text: A smaller `min_samples_leaf`
        why: Smaller leaves let the tree follow individual rows.
    answer:
      - 0
      - 1
      - 2
    shuffle: true
  - id: few-features
    q: A fitted linear model has 90 of its 100 weights at exactly zero. Which method probably produced it?
    options:
      - text: Lasso
        why: The absolute-value penalty removes weak features.
      - text: Ridge
        why: Ridge shrinks weights but rarely makes them exactly zero.
    answer: 0
  - id: candidates
    q: A grid has three settings with three values each. How many candidates is that?
    accept:
      - '27'
    why: 3 × 3 × 3 = 27.
  - id: report
    q: After tuning, which score best estimates performance on new data?
    options:
      - text: The training score
        why: The model has already seen those rows.
      - text: The best validation score
        why: It was chosen for being the highest, so it tends to be optimistic.
      - text: The score on an untouched test set
        why: Those rows influenced neither training nor tuning.
    answer: 2
