title: The influence of one case on a line
uses: [line, influence]
steps:
  case: {symbol: i, label: Case}
  x_case: {formula: 'x[case]', symbol: x_i, quiet: true}
  y_case: {formula: 'y[case]', symbol: y_i, quiet: true}

  residual:
    formula: y_case - (intercept + slope * x_case)
    routes:
      - y_case - (y_mean + slope * (x_case - x_mean))
    symbol: e_i
    hint: A residual is the observed value minus the fitted value.
    mistakes:
      - formula: -residual
        say: The subtraction is the wrong way round; a residual is observed minus fitted.
      - formula: y_case - y_mean
        say: That is the deviation from the mean; a residual is measured from the fitted value.

  leverage:
    formula: 1 / n + (x_case - x_mean)^2 / sxx
    symbol: h_i
    hint: The case gets $1/n$, plus its own share of $S_{xx}$.
    valid: 1 / n <= leverage < 1
    mistakes:
      - formula: leverage - 1 / n
        say: The $1/n$ that every case gets from the intercept is missing.
      - formula: 1 / n + (x_case - x_mean) / sxx
        say: The distance from the mean must be squared.
      - formula: x_case^2 / sum(x^2)
        say: That is leverage for a line through the origin; measure $x$ from the mean.

  # The refit without the case, which is the long way to each deleted quantity.
  x_rest: without(x, case) - mean(without(x, case))
  y_rest: without(y, case) - mean(without(y, case))
  sxx_rest:
    formula: sxx - n / (n - 1) * (x_case - x_mean)^2
    routes: [sum(x_rest^2)]
    label: Sum of squared deviations of $x$ without the case
    symbol: 'S_{xx(i)}'
  slope_rest: sum(x_rest * y_rest) / sum(x_rest^2)
  intercept_rest: mean(without(y, case)) - slope_rest * mean(without(x, case))

  ms_deleted:
    routes:
      - (sum(y_rest^2) - slope_rest * sum(x_rest * y_rest)) / (n - 3)

  slope_change:
    formula: (x_case - x_mean) * residual / (sxx * (1 - leverage))
    routes:
      - slope - slope_rest
    label: Change in the slope that the case causes
    symbol: 'b_1 - b_{1(i)}'
    hint: Subtract the slope without the case from the slope with it.
    explain: Refitting without the case and subtracting gives the same.
    mistakes:
      - formula: -slope_change
        say: The subtraction is the wrong way round; take the slope with the case minus the slope without.

  dfbetas:
    formula: slope_change / sqrt(ms_deleted / sxx)
    routes:
      - rstudent * (x_case - x_mean) / sqrt(sxx * (1 - leverage))
      - dffits * (x_case - x_mean) / sqrt(sxx * leverage)
      - slope_change / (sqrt(ms_deleted) * sqrt(1 / sxx))
    label: DFBETAS for the slope
    symbol: '\text{DFBETAS}'
    hint: Divide the change in the slope by a standard error made from $MSE_{(i)}$ and the full $S_{xx}$.
    mistakes:
      - formula: slope_change
        say: That is the raw change in the slope; divide it by a standard error.
      - formula: slope_change / sqrt(ms_residual / sxx)
        say: The standard error here uses the mean square of the fit without the case.
      - formula: slope_change / sqrt(ms_deleted / sxx_rest)
        say: You used the refit's own standard error; this version keeps $S_{xx}$ of all the cases.

  dfbetas_deleted_se:
    formula: slope_change / sqrt(ms_deleted / sxx_rest)
    routes:
      - dfbetas * sqrt((1 - leverage) * n / (n - 1))
      - slope_change / (sqrt(ms_deleted) / sqrt(sxx_rest))
    label: DFBETAS for the slope, over the refit's standard error
    symbol: '\text{DFBETAS}'
    hint: Divide the change in the slope by the slope's standard error in the fit without the case.
    mistakes:
      - formula: slope_change
        say: That is the raw change in the slope; divide it by a standard error.
      - formula: slope_change / sqrt(ms_deleted / sxx)
        say: You kept $S_{xx}$ of all the cases; this version uses the refit's own standard error.

  dffits:
    routes:
      - (y_case - residual - (intercept_rest + slope_rest * x_case)) / sqrt(ms_deleted * leverage)

  cooks_d:
    routes:
      - sum((fitted - (intercept_rest + slope_rest * x))^2) / (p * ms_residual)
