title: Collinearity and its remedies
instructions: |
  A prime marks a transpose. In a formula, type a Greek letter by its name, as in `2 lambda`.
exercises:
  - standardizing
  - vif-from-inverse
  - reading-collinearity
  - condition-number
  - spectral-decomposition
  - ridge-three-predictors
  - ridge-trace
  - back-to-raw-units
  - pcr-from-decomposition
  - shrinkage-bias
  - pick: 1
    from: [omitted-quadratic, omitted-product]
  - pick: 2
    from:
      - {use: proof-diagonal-inverse, points: 6}
      - {use: proof-spectral-sum, points: 6}
      - {use: proof-inverse-eigenvalues, points: 6}
      - {use: proof-mean-squared-error, points: 6}
      - {use: proof-rank-one, points: 6}
      - {use: proof-trace, points: 6}
