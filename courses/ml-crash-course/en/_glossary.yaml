- id: overfitting
  term: Overfitting
  definition: Learning the noise in the training data, so that predictions on new data suffer.
  lesson: overfitting
- id: underfitting
  term: Underfitting
  definition: Missing the pattern because the model is too simple or too constrained.
  lesson: overfitting
- id: validation-set
  term: Validation set
  definition: Examples held out from training and used to compare models and settings.
  lesson: overfitting
- id: cross-validation
  term: Cross-validation
  definition: Splitting data into folds, validating on each in turn, and averaging the scores.
  lesson: overfitting
- id: regularisation
  term: Regularisation
  definition: A penalty or constraint that discourages a model from becoming too complex.
  lesson: ridge-lasso
- id: ridge
  term: Ridge regression
  definition: Linear regression with a penalty on the sum of squared weights.
  lesson: ridge-lasso
- id: lasso
  term: Lasso
  definition: Linear regression with a penalty on the sum of absolute weights, which can set some to zero.
  lesson: ridge-lasso
- id: hyperparameter
  term: Hyperparameter
  definition: A setting chosen before training, such as the maximum depth of a tree.
  lesson: tree-settings
- id: gini-impurity
  term: Gini impurity
  definition: A measure of how mixed the labels in a group are; zero when they all agree.
  lesson: tree-settings
- id: grid-search
  term: Grid search
  definition: Scoring every combination of the listed hyperparameter values.
  lesson: grid-random-search
- id: random-search
  term: Random search
  definition: Scoring a fixed number of randomly drawn hyperparameter combinations.
  lesson: grid-random-search
- id: data-leakage
  term: Data leakage
  definition: Using information in training that would not be available when predicting, which makes scores misleading.
  lesson: grid-random-search
