title: Hat values
uses: [line]
draw:
  ages: tidy_predictor(join(integers(6, 1, 6), integer(9, 12)))
given:
  x:
    formula: shuffle(choice(ages, ages, 13 - ages))
    label: Age (years)
require:
  - max(hat) < 0.9
  - sum(hat == max(hat)) == 1
text: |
  A dealer plans to regress the price of {{ len(x) }} used cars on their age, $x$, with an
  intercept. Leverage depends on the predictor alone, so it can be checked before any price is
  known.

  {{ table(x) }}

  Find $S_{xx}$, the sum of squared deviations of $x$ from its mean, and from it the hat value of
  every case. Which case has the highest leverage?
ask: [x_mean, sxx, {hat: {points: 2}}, high_leverage]
conclusion: |
  As a check, the hat values add up to 2, the number of coefficients. A common rule calls leverage
  high when it is more than twice the average, which here means above ${{ 2 * mean_hat }}$; the
  largest hat value is ${{ max(hat) }}$.
