title: Hat values
uses: [line]
draw:
  ages: tidy_predictor(join(distinct(6, 1, 9), integer(13, 17)))
given:
  x:
    formula: shuffle(choice(ages, 19 - ages))
    label: Age (years)
require:
  - max(hat) < 0.9
  - sum(hat == max(hat)) == 1
text: |
  A dealer plans to regress the price of {{ len(x) }} used cars on their age, $x$, with an
  intercept. Leverage depends on the predictor alone, so it can be checked before any price is
  known.

  {{ table(x) }}

  Find the hat value of every case, and say which case has the highest leverage.
  $S_{xx}$ is the sum of squared deviations of $x$ from its mean.
ask: [x_mean, sxx, {hat: {points: 2}}, high_leverage]
conclusion: |
  As a check, the hat values add up to 2, the number of coefficients. A common rule calls leverage
  high when it is more than twice the average, here ${{ 2 * mean_hat }}$; the largest hat value is
  ${{ max(hat) }}$.
