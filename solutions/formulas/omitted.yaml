title: The bias from leaving predictors out
uses: [correlations]
steps:
  r_included_omitted: {symbol: 'R_{12}', label: Correlations of included with omitted predictors}
  beta_included: {symbol: '\beta_1', label: True coefficients of the included predictors}
  beta_omitted: {symbol: '\beta_2', label: True coefficients of the omitted predictors}
  bias:
    formula: inv(r_xx) @ (r_included_omitted @ beta_omitted)
    routes:
      - solve(r_xx, r_included_omitted @ beta_omitted)
      - (inv(r_xx) @ r_included_omitted) @ beta_omitted
    label: Omitted-variable bias
    symbol: '\text{bias}'
    rows: $b_{i}$
    hint: Regress the omitted predictors on the included ones, and weight by the omitted coefficients.
    mistakes:
      - formula: r_included_omitted @ beta_omitted
        say: That ignores the correlation among the included predictors; multiply by the inverse of their matrix.
      - formula: r_xx @ (r_included_omitted @ beta_omitted)
        say: You multiplied by the correlation matrix; it has to be inverted first.
  expected_coefficients:
    formula: beta_included + bias
    label: Expected coefficients in the smaller model
    symbol: 'E(b_1)'
    rows: $b_{i}$
    hint: The expected value is the true value plus the bias.
    mistakes:
      - formula: beta_included - bias
        say: The bias is added to the true coefficients, not subtracted.
