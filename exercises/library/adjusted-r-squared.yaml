title: R² and adjusted R²
uses: [fit]
given:
  n: integer(10, 22)
  k: integer(2, 5)
  ss_total: integer(200, 900, step=10)
  ss_residual: round(ss_total * decimal(0.15, 0.6))
assume:
  - that: n == floor(n) and k == floor(k) and 1 <= k < n - 1
    say: n and k must be whole numbers, with more cases than coefficients
  - that: 0 <= ss_residual <= ss_total
    say: the residual sum of squares must lie between 0 and the total
require:
  - adj_r_squared > 0.15
text: |
  An ecologist models the height of $n = {{ n }}$ oak saplings, in centimetres, from measurements
  of soil and light. The model has an intercept and $k = {{ k }}$ predictors. The total sum of
  squares is $SST = {{ ss_total }}$ and the residual sum of squares is $SSE = {{ ss_residual }}$.

  What share of the variation in height does the model explain, before and after adjusting for the
  number of predictors? Give both as proportions.
ask: [r_squared, adj_r_squared]
conclusion: |
  Adding a predictor never lowers $R^2$, even a useless one. The adjusted value charges for each, so it
  is the fairer one for comparing models of different sizes.
