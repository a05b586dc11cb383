title: Regression with software
instructions: |
  Each exercise has a data file of your own, to analyse in R, Python or other software.
exercises:
  - software-regression
  - case-diagnostics
  - collinearity-from-data
