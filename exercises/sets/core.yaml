title: Regression by hand
exercises:
  - sums-of-squares
  - f-ratio
  - adjusted-r-squared
  - hat-values
  - cooks-distance
  - ridge
  - pcr
