title: Omitted predictors that are tied to the last included term, and to the others only through it
uses: [omitted]
steps:
  ties: {symbol: a, label: Slopes of the omitted predictors on the last included term}
  last_correlations: {formula: 'r_xx[k]', symbol: 'r_{\text{last}}', quiet: true}
  r_included_omitted:
    formula: outer(last_correlations, ties)
    rows: Included
    columns: Omitted
    hint: The errors are uncorrelated with the included terms, so each correlation is a product of two numbers.
    explain: >-
      Each entry is an included term's correlation with the last term, times the omitted
      predictor's slope on that term.
    mistakes:
      - formula: outer(identity(k)[k], ties)
        say: The other included terms are correlated with the last, and so with the omitted predictors too.
      - formula: outer(ones(k), ties)
        say: Scale each slope by the included term's correlation with the last term.
  bias:
    routes:
      - identity(k)[k] * (ties @ beta_omitted)
  last_true: {formula: 'beta_included[k]', symbol: '\beta_{\text{last}}', quiet: true}
  last_expected: {formula: 'expected_coefficients[k]', symbol: 'E(b_{\text{last}})', quiet: true}
  distortion:
    hint: Compare the term's expected coefficient with its true one, in sign and in size.
    options:
      - text: It keeps its sign and looks stronger than it is
        when: last_expected / last_true > 1
      - text: It keeps its sign and looks weaker than it is
        when: 0 < last_expected / last_true < 1
      - text: It appears with the opposite sign
        when: last_expected / last_true < 0
      - text: It disappears altogether
        when: last_expected == 0
      - text: It is estimated without bias
        when: last_expected == last_true
        say: Omitted predictors are harmless only if they are unrelated to the included terms, or to the response.
