title: Standardized regression and collinearity, from a correlation matrix
steps:
  r_xx: {symbol: R, label: Correlations among the predictors}
  r_xy: {symbol: r, label: Correlations with the response}
  k: {formula: len(r_xx), kind: count, quiet: true}

  determinant:
    formula: det(r_xx)
    label: Determinant
    symbol: '|R|'
  r_xx_inverse:
    formula: inv(r_xx)
    label: Inverse of the correlation matrix
    symbol: 'R^{-1}'
    hint: Divide the adjugate by the determinant.
    undefined:
      - when: determinant == 0
        say: a predictor is an exact combination of the others
    mistakes:
      - formula: adjugate(r_xx)
        say: The adjugate still has to be divided by the determinant.
      - formula: 1 / r_xx
        say: A matrix is not inverted by taking the reciprocal of each entry.
  vif:
    formula: diag(r_xx_inverse)
    label: Variance inflation factors
    symbol: '\mathit{VIF}'
    rows: Predictor
    hint: Read them from the diagonal of the inverse correlation matrix.
    valid: vif >= 1
    mistakes:
      - formula: 1 / vif
        say: That is the tolerance, $1 - R_j^2$; the VIF is its reciprocal.
      - formula: sqrt(vif)
        say: That is how much the standard error is inflated; the VIF is for the variance.

  ols:
    formula: r_xx_inverse @ r_xy
    routes:
      - solve(r_xx, r_xy)
    label: Standardized least-squares coefficients
    symbol: 'b_{\text{OLS}}'
    rows: $b_{i}$
    hint: Solve $Rb = r$.
    mistakes:
      - formula: r_xx @ r_xy
        say: You multiplied by the correlation matrix; it has to be inverted first.
      - formula: r_xy
        say: Correlations equal the coefficients only when the predictors are uncorrelated.
  r_squared:
    formula: r_xy @ ols
    label: Share of variation explained
    symbol: R^2
    hint: Multiply each standardized coefficient by its predictor's correlation with the response, and add.
    valid: 0 <= r_squared <= 1
    mistakes:
      - formula: sum(r_xy^2)
        say: Squared correlations add up to $R^2$ only when the predictors are uncorrelated.

  eigenvalues:
    formula: eigenvalues(r_xx)
    label: Eigenvalues, largest first
    symbol: '\lambda'
    rows: $\lambda_{i}$
    hint: Solve $|R - \lambda I| = 0$. The eigenvalues add up to the number of predictors.
    valid: eigenvalues > 0
    mistakes:
      - formula: sort(eigenvalues)
        say: The eigenvalues are in the wrong order; put the largest first.
      - formula: sqrt(eigenvalues)
        say: Those are the components' standard deviations; the eigenvalues are their variances.
  eigenvectors:
    formula: eigenvectors(r_xx)
    label: Unit eigenvectors, as columns
    symbol: U
    kind: direction
    columns: $u_{i}$
    hint: Solve $(R - \lambda I)u = 0$ for each eigenvalue, then scale $u$ to length 1.
    valid: abs(sum(eigenvectors^2) - 1) < 0.03
  variance_share:
    formula: eigenvalues / k
    label: Share of the predictors' variance
    symbol: '\text{share}'
    rows: Component
    hint: A component's variance is its eigenvalue, and the total is the number of predictors.
    mistakes:
      - formula: eigenvalues^2 / sum(eigenvalues^2)
        say: Eigenvalues are variances already, so they are not squared.
  condition_number:
    formula: eigenvalues[1] / eigenvalues[k]
    label: Condition number
    symbol: '\kappa'
    hint: Compare the largest eigenvalue with the smallest.
    valid: condition_number >= 1
    mistakes:
      - formula: 1 / condition_number
        say: The ratio is upside down; the largest eigenvalue goes on top.
      - formula: sqrt(condition_number)
        say: That is the largest condition index; here the condition number has no square root.
  condition_indices:
    formula: sqrt(eigenvalues[1] / eigenvalues)
    label: Condition indices
    symbol: '\eta'
    rows: Component
    hint: Divide the largest eigenvalue by each one, and take the square root.
    mistakes:
      - formula: condition_indices^2
        say: A condition index is the square root of the ratio of eigenvalues.
  sum_of_vifs:
    formula: sum(1 / eigenvalues)
    routes:
      - sum(vif)
    label: Sum of the VIFs
    symbol: '\sum \mathit{VIF}'
    hint: The inverse matrix has the reciprocal eigenvalues, and its trace is their sum.
    mistakes:
      - formula: 1 / sum(eigenvalues)
        say: Take the reciprocal of each eigenvalue before adding.
