title: Leverage and influence
exercises:
  - hat-values
  - hat-two-predictors
  - cooks-from-summary
  - cooks-distance
  # The same data under both definitions show how much the denominator of DFBETAS matters.
  - use: dfbetas-refit
    data: cooks-distance
    title: The same case, by refitting
    text: |
      Here again are the tomato plots, with fertilizer $x$ and yield $y$, both in kilograms.

      {{ table(x, y) }}

      Fit the line again without case $i = {{ case }}$; a subscript $(i)$ marks this fit. Some books
      divide the change in the slope by **the standard error of the slope in the fit without the
      case**. Work out this version, and compare it with the one that you found before:

      $$\text{DFBETAS} = \frac{b_1 - b_{1(i)}}{\mathit{SE}(b_{1(i)})}$$
    ask: [sxx_rest, slope_rest, slope_se_rest, dfbetas_deleted_se]
  - influential-case
  - interpret-influence
