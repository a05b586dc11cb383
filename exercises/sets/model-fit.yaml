title: Model fit
exercises:
  - fit-chain
  - anova-table
  - f-from-r-squared
  - f-test
  - regression-summary
  - compare-models
  - interpret-fit
