title: The influence of one case on a line, found by fitting the line again without it
uses: [one-case]
steps:
  x_kept: {formula: 'without(x, case)', symbol: x, quiet: true}
  y_kept: {formula: 'without(y, case)', symbol: y, quiet: true}
  x_mean_rest:
    formula: sum(x_kept) / (n - 1)
    label: Mean of $x$ without the case
    symbol: '\bar{x}_{(i)}'
    explain: In every step marked $(i)$, the sums run over the remaining cases.
  y_mean_rest:
    formula: sum(y_kept) / (n - 1)
    label: Mean of $y$ without the case
    symbol: '\bar{y}_{(i)}'

  sxx_rest:
    formula: sum((x_kept - x_mean_rest)^2)
    routes:
      - sum(x_kept^2) - sum(x_kept)^2 / (n - 1)
      - sxx - n / (n - 1) * (x_case - x_mean)^2
    hint: The remaining cases have a mean of their own; measure from that.
    valid: sxx_rest > 0
    mistakes:
      - formula: sum((x_kept - x_mean)^2)
        say: You kept the mean of all the cases; the mean moves when a case is left out.
      - formula: sum(x_kept^2)
        say: Subtract the mean from each $x$ before squaring.
  sxy_rest:
    formula: sum((x_kept - x_mean_rest) * (y_kept - y_mean_rest))
    routes:
      - sum(x_kept * y_kept) - sum(x_kept) * sum(y_kept) / (n - 1)
    label: Sum of cross-products without the case
    symbol: 'S_{xy(i)}'
  ss_total_rest:
    formula: sum((y_kept - y_mean_rest)^2)
    label: Total sum of squares without the case
    symbol: '\mathit{SST}_{(i)}'

  slope_rest:
    formula: sxy_rest / sxx_rest
    label: Slope without the case
    symbol: 'b_{1(i)}'
    hint: Treat the remaining cases as a new data set, with new means.
    mistakes:
      - formula: sum((x_kept - x_mean) * (y_kept - y_mean)) / sum((x_kept - x_mean)^2)
        say: You kept the means of all the cases; the means move when a case is left out.
      - formula: sxy_rest / sxx
        say: You divided by $S_{xx}$ of all the cases; the refit has its own.

  ss_residual_rest:
    formula: ss_total_rest - slope_rest * sxy_rest
    routes:
      - ss_total_rest - slope_rest^2 * sxx_rest
      - sum((y_kept - (intercept_rest + slope_rest * x_kept))^2)
      - ss_residual - residual^2 / (1 - leverage)
    label: Residual sum of squares without the case
    symbol: '\mathit{SSE}_{(i)}'
    mistakes:
      - formula: ss_residual - residual^2
        say: You kept the residuals of the full fit; they all change when the line is fitted again.
  ms_deleted:
    formula: ss_residual_rest / (n - 3)
    hint: Find the residual sum of squares of the new line, and count the cases that it was fitted to.
    explain: The refit has $n - 1$ cases and 2 coefficients.
    mistakes:
      - formula: ss_residual_rest / (n - 2)
        say: Without the case there is one residual degree of freedom fewer.
      - formula: ss_residual_rest
        say: That is still the sum of squares; divide it by its degrees of freedom.

  slope_se_rest:
    formula: sqrt(ms_deleted / sxx_rest)
    routes:
      - sqrt(ms_deleted) / sqrt(sxx_rest)
    label: Standard error of the slope without the case
    symbol: '\mathit{SE}(b_{1(i)})'
    hint: Use the usual formula for a slope's standard error, with everything taken from the refit.
    valid: slope_se_rest > 0
    mistakes:
      - formula: ms_deleted / sxx_rest
        say: That is the slope's variance; take its square root.
      - formula: sqrt(ms_deleted / sxx)
        say: You kept $S_{xx}$ of all the cases; the refit has its own.

  slope_change:
    formula: slope - slope_rest
    explain: A positive change means that the case pulls the slope up.
  dfbetas_deleted_se:
    label: DFBETAS for the slope
    routes:
      - slope_change / slope_se_rest
  dfbetas:
    label: DFBETAS for the slope, as R defines it
