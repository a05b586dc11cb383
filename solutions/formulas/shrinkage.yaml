title: Ridge and principal components regression, from a correlation matrix
uses: [correlations]
steps:
  deltas: {symbol: '\delta', label: Ridge constants}
  kept: {symbol: m, label: Components kept}
  true_standardized: {symbol: '\beta', label: True standardized coefficients}

  ridge:
    each: delta in deltas
    formula: inv(r_xx + delta * identity(k)) @ r_xy
    routes:
      - solve(r_xx + delta * identity(k), r_xy)
    label: Standardized ridge coefficients
    symbol: 'b_{\text{ridge}}'
    columns: $b_{i}$
    hint: Add $\delta$ to the diagonal of $R$, invert, and multiply by $r$.
    mistakes:
      - formula: inv(r_xx + delta) @ r_xy
        say: The constant is added to the diagonal only, not to every entry.
      - formula: (inv(r_xx) + delta * identity(k)) @ r_xy
        say: Add the constant to the diagonal before inverting, not after.
      - formula: ols / (1 + delta)
        say: Dividing by $1 + \delta$ works only when the predictors are uncorrelated.
      - formula: (r_xx + delta * identity(k)) @ r_xy
        say: The matrix $R + \delta I$ has to be inverted before it multiplies $r$.
      - formula: adjugate(r_xx + delta * identity(k)) @ r_xy / det(r_xx)
        say: You kept the determinant of $R$; it changes when the diagonal does.
      - formula: inv(r_xx + delta^2 * identity(k)) @ r_xy
        say: The constant is added as it stands, not squared.
      - formula: inv(r_xx + delta / (n - 1) * identity(k)) @ r_xy
        say: Here the constant is added to the correlation matrix, not to $Z'Z$.
      - formula: inv(r_xx + delta / n * identity(k)) @ r_xy
        say: Here the constant is added to the correlation matrix, not to $Z'Z$.

  ridge_df:
    each: delta in deltas
    formula: sum(eigenvalues / (eigenvalues + delta))
    label: Effective degrees of freedom
    symbol: '\mathit{df}'
    hint: Each component counts for $\lambda/(\lambda + \delta)$ of a degree of freedom.
    mistakes:
      - formula: sum(eigenvalues^2 / (eigenvalues^2 + delta))
        say: It is singular values that are squared; eigenvalues are used as they stand.

  kept_values: {formula: 'eigenvalues[seq(kept)]', symbol: '\lambda_{\text{kept}}', quiet: true}
  kept_vectors:
    formula: transpose(column(eigenvectors, seq(kept)))
    symbol: 'U_m'
    quiet: true
    undefined:
      - when: eigenvalues[kept] == join(eigenvalues, -1)[kept + 1]
        say: the last eigenvalue kept ties with the first one dropped, so the components are not unique

  r_reduced:
    formula: kept_vectors @ diag(kept_values) @ transpose(kept_vectors)
    label: Reduced correlation matrix
    symbol: 'R_{\text{red}}'
    hint: Add up $\lambda u u'$ over the components that are kept.
  r_reduced_pseudoinverse:
    formula: kept_vectors @ diag(1 / kept_values) @ transpose(kept_vectors)
    label: Pseudoinverse of the reduced matrix
    symbol: 'R_{\text{red}}^{-}'
    hint: Add up $u u'/\lambda$ over the components that are kept.
    mistakes:
      - formula: r_reduced
        say: You multiplied by the eigenvalue; in the inverse each component is divided by it.

  pcr:
    formula: r_reduced_pseudoinverse @ r_xy
    routes:
      - kept_vectors @ ((r_xy @ kept_vectors) / kept_values)
    label: Standardized principal components coefficients
    symbol: 'b_{\text{PCR}}'
    rows: $b_{i}$
    hint: Use the pseudoinverse of the reduced matrix where least squares uses $R^{-1}$.
    mistakes:
      - formula: ols
        say: Those are the least-squares coefficients, which keep every component.
      - formula: ols - pcr
        say: You kept the smallest component; it is the one to drop.
      - formula: r_reduced @ r_xy
        say: You multiplied by the eigenvalue; in the inverse each component is divided by it.

  pcr_bias:
    formula: r_reduced_pseudoinverse @ r_xx @ true_standardized - true_standardized
    label: Bias of the principal components coefficients
    symbol: '\text{bias}'
    rows: $b_{i}$
    hint: The estimator's expectation is the part of $\beta$ that lies along the components kept.
    mistakes:
      - formula: -pcr_bias
        say: Bias is the expected value minus the true value, in that order.
      - formula: pcr_bias + true_standardized
        say: That is the expected value; subtract the true coefficients to get the bias.

  ridge_bias:
    each: delta in deltas
    formula: -delta * inv(r_xx + delta * identity(k)) @ true_standardized
    routes:
      - inv(r_xx + delta * identity(k)) @ (r_xx @ true_standardized) - true_standardized
    label: Bias of the ridge coefficients
    symbol: '\text{bias}'
    columns: $b_{i}$
    hint: The estimator's expectation is $(R + \delta I)^{-1}R\beta$.
    mistakes:
      - formula: delta * inv(r_xx + delta * identity(k)) @ true_standardized
        say: Bias is the expected value minus the true value, in that order.
