title: From five points to F and adjusted R²
uses: [line]
draw:
  rise: decimal(0.8, 2.6, places=1)
given:
  x: sort(tidy_predictor(distinct(5, 1, 12)))
  y: tidy_response(normal(integer(4, 24) + rise * x, 3), x)
assume:
  - that: len(x) == len(y) and len(x) > 2
    say: x and y need the same number of values, and at least three
require:
  - min(y) > 0
  - 0.4 < r_squared < 0.93
  - slope != 1
  - intercept >= 2
text: |
  A bakery hands out free samples on {{ len(x) }} Saturdays. Each time it notes the trays of
  samples given away, $x$, and the cakes sold, $y$.

  {{ table(x, y) }}

  Fit the least-squares line $\hat{y} = b_0 + b_1 x$ and judge how well it fits. Split the total
  sum of squares, $SST$, into the model (explained) part, $SSM$, and the residual part, $SSE$. Then
  find the $F$-ratio that compares the line with the intercept alone, and give $R^2$ and adjusted
  $R^2$ as proportions.
plots:
  line:
    kind: scatter
    x: x
    y: y
    line: [intercept, slope]
    alt: >-
      The {{ len(x) }} points and their least-squares line, which has intercept {{ intercept }} and
      slope {{ slope }}.
ask:
  - slope
  - intercept
  - ss_total
  - ss_residual
  - ss_model
  - ms_residual
  - f_ratio
  - r_squared
  - adj_r_squared
conclusion: |
  {{ plot(line) }}

  The line accounts for {{ 100 * r_squared : .1 }}% of the variation in $y$, with
  $F({{ df_model }}, {{ df_residual }}) = {{ f_ratio : .2 }}$ and a p-value of
  {{ f_p_value : .3 }}. In so small a sample $R^2$ flatters the fit: a predictor unrelated to $y$
  would give $R^2 = {{ k / (n - 1) }}$ on average, and an adjusted $R^2$ of 0.
