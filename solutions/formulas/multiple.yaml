title: Least squares with a matrix of predictors, x, that has a row for each case
uses: [influence]
steps:
  x: {symbol: x}
  n:
    formula: len(x)
    routes: [len(y)]
  k: {formula: len(transpose(x)), quiet: true}
  design: {formula: 'columns(1, x)', symbol: X, label: Design matrix, quiet: true}
  xtx:
    formula: transpose(design) @ design
    label: Cross-products of the design matrix
    symbol: X'X
  xtx_inverse:
    formula: inv(xtx)
    label: Inverse of $X'X$
    symbol: C
    undefined:
      - when: det(xtx) == 0
        say: a predictor is constant, or is an exact combination of the others
  coefficients:
    formula: xtx_inverse @ (transpose(design) @ y)
    label: Coefficients, intercept first
    symbol: b
    hint: Solve the normal equations $X'Xb = X'y$.
  fitted: design @ coefficients

  se:
    formula: sqrt(ms_residual * diag(xtx_inverse))
    label: Standard errors
    symbol: '\mathit{SE}'
    hint: A coefficient's variance is the residual mean square times its diagonal entry of $(X'X)^{-1}$.
    valid: se > 0
    mistakes:
      - formula: se^2
        say: Those are variances; take their square roots.
  t:
    formula: coefficients / se
    label: t-ratios
    hint: Divide each coefficient by its standard error.
    undefined:
      - when: ms_residual == 0
        say: the fit is perfect, so every standard error is 0
  t_p_values:
    formula: f_tail(t^2, 1, df_residual)
    label: Two-sided p-values
    symbol: '\text{p-value}'
    kind: probability

  weights: {formula: design @ xtx_inverse, symbol: W, label: 'Weight of each case in each coefficient'}
  hat:
    formula: row_sums(weights * design)
    label: Hat values
    symbol: h
    rows: Case
    hint: For the case's row $x_i$ of the design matrix, with its leading 1, compute $x_i'(X'X)^{-1}x_i$.
    explain: These are the diagonal entries of $X(X'X)^{-1}X'$; the rows are multiplied cell by cell.
    valid: 1 / n <= hat and hat < 1
  residual: {formula: residuals, quiet: true}
  leverage: {formula: hat, quiet: true}

  dfbeta:
    formula: weights * per_row(residual / (1 - leverage))
    label: Change in each coefficient that each case causes
    symbol: '\text{DFBETA}'
    undefined:
      - &pinned
        when: per_row(leverage == 1)
        say: the case has leverage 1, so the model cannot be fitted without it
  dfbetas:
    formula: dfbeta / (per_row(sqrt(ms_deleted)) * sqrt(diag(xtx_inverse)))
    label: DFBETAS
    symbol: '\text{DFBETAS}'
    undefined:
      - *pinned
      - &rest_perfect
        when: per_row(ms_deleted == 0)
        say: the other cases fit perfectly, so there is no residual variation to compare with
  dfbetas_deleted_se:
    formula: dfbeta / sqrt(per_row(ms_deleted) * (diag(xtx_inverse) + weights^2 / per_row(1 - leverage)))
    label: DFBETAS, over the refit's standard errors
    symbol: '\text{DFBETAS}^{*}'
    undefined: [*pinned, *rest_perfect]
