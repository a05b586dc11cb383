title: Sums of squares by hand
uses: [line]
draw:
  rise: decimal(0.7, 1.8)
given:
  x:
    formula: sort(tidy_predictor(distinct(6, 1, 12)))
    label: Practice (hours)
  y:
    formula: tidy_response(integer(5, 14) + rise * (x + shuffle([-3, -2, -1, 1, 2, 3])), x)
    label: Passage played (bars)
assume:
  - that: len(x) == len(y)
    say: x and y need the same number of values
require:
  - min(y) > 0
  - 0.4 < r_squared < 0.95
  - slope != 1
  - intercept >= 2
text: |
  A piano teacher gives {{ len(x) }} pupils a new piece. She records the hours that each one
  practises in a week, $x$, and the number of bars that they can then play from memory, $y$.

  {{ table(x, y) }}

  Working from the deviations from the means, fit the least-squares line $\hat{y} = b_0 + b_1 x$.
  Then split the total sum of squares, $SST$, into the part that the model explains, $SSM$, and the
  residual part, $SSE$. A residual is the observed value minus the fitted value.
ask: [x_mean, y_mean, slope, intercept, fitted, residuals, ss_total, ss_residual, ss_model]
conclusion: |
  As a check, $SSM + SSE = {{ ss_model }} + {{ ss_residual }} = {{ ss_total }} = SST$.
