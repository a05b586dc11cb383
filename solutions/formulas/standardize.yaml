title: From a matrix of predictors, x, to z-scores and correlations, with divisor n
uses: [correlations]
steps:
  x: {symbol: X}
  y: {symbol: y}
  n: {formula: len(x), label: Number of cases, kind: count, quiet: true}
  k: len(transpose(x))
  means:
    formula: sum(x) / n
    label: Means of the predictors
    symbol: '\bar{x}'
    rows: Predictor
    hint: Add each column and divide by the number of cases.
  centred: {formula: x - means, symbol: X_c, label: Deviations from the means, rows: Case}
  cross_products:
    formula: transpose(centred) @ centred
    label: Centred cross-products
    symbol: S
  sd_population:
    formula: sqrt(diag(cross_products) / n)
    routes:
      - sqrt(sum(x^2) / n - means^2)
    label: Standard deviations, with divisor $n$
    symbol: '\sigma'
    rows: Predictor
    hint: Average the squared deviations over all $n$ cases, then take the square root.
    valid: sd_population > 0
    mistakes:
      - formula: sd_population * sqrt(n / (n - 1))
        say: You divided by $n - 1$; the convention here divides by $n$.
      - formula: sd_population^2
        say: Those are variances; take their square roots.
  z_scores:
    formula: centred / sd_population
    label: z-scores
    symbol: Z
    rows: Case
    columns: $z_{i}$
    hint: Subtract the column's mean, then divide by its standard deviation.
    mistakes:
      - formula: centred / sd_population^2
        say: You divided by the variance; a z-score divides by the standard deviation.
      - formula: x / sd_population
        say: Subtract the mean before dividing.
  r_xx:
    formula: cross_products / (n * outer(sd_population, sd_population))
    routes:
      - transpose(z_scores) @ z_scores / n
    hint: Average the products of the z-scores.
    undefined:
      - when: min(sd_population) == 0
        say: a predictor does not vary
    mistakes:
      - formula: r_xx * n / (n - 1)
        say: Divide by the same $n$ that went into the standard deviations.

  y_mean: {formula: sum(y) / n, label: Mean of $y$, symbol: '\bar{y}'}
  y_sd:
    formula: sqrt(sum((y - y_mean)^2) / n)
    label: Standard deviation of $y$, with divisor $n$
    symbol: '\sigma_y'
  response_products:
    formula: transpose(centred) @ (y - y_mean)
    label: Centred cross-products with the response
    symbol: 's_{xy}'
  r_xy:
    formula: response_products / (n * sd_population * y_sd)
    undefined:
      - when: y_sd == 0
        say: the response does not vary
