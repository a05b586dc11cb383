title: One-way analysis of variance, from each case's group and response
uses: [fit]
steps:
  group: {symbol: j, label: Group}
  group_count: {formula: len(levels(group)), symbol: g, label: Number of groups, kind: count, quiet: true}
  k: {formula: group_count - 1, label: Number of dummy variables}
  sizes: {formula: group_sizes(group), symbol: n_j, label: Group sizes, kind: count, quiet: true}
  totals: {formula: 'group_sums(y, group)', symbol: T_j, label: Group totals, quiet: true}

  means:
    formula: totals / sizes
    label: Group means
    symbol: '\bar{y}_j'
    hint: Average the responses of each group separately.
  fitted:
    formula: indicators(group) @ means
    quiet: true

  ss_between:
    formula: sum(sizes * (means - y_mean)^2)
    routes:
      - sum(totals^2 / sizes) - sum(y)^2 / n
      - ss_total - ss_within
    label: Sum of squares between groups
    symbol: '\mathit{SSM}'
    hint: Square each group mean's distance from the mean of all cases, and count it once for each case in the group.
    valid: ss_between >= 0
    mistakes:
      - formula: sum((means - y_mean)^2)
        say: Each group's squared deviation counts once for every case in it, so multiply by the group's size.
      - formula: n * sum((means - y_mean)^2)
        say: Multiply by each group's own size, not by the size of the whole sample.

  ss_within:
    formula: sum((y - fitted)^2)
    routes:
      - sum(y^2) - sum(totals^2 / sizes)
      - ss_total - ss_between
    label: Sum of squares within groups
    symbol: '\mathit{SSE}'
    hint: Square each case's distance from the mean of its own group, then add.
    explain: Each case's fitted value is the mean of its own group.
    valid: ss_within >= 0
    mistakes:
      - formula: sum((y - y_mean)^2)
        say: That is the total sum of squares; measure each case from its own group's mean.
      - formula: sum(group_sums((y - fitted)^2, group) / (sizes - 1))
        say: You added the groups' variances; add their sums of squares, undivided.

  ss_model: {formula: ss_between, quiet: true}
  ss_residual: {formula: ss_within, quiet: true}
  r_squared:
    routes:
      - ss_between / (ss_between + ss_within)
  df_model:
    formula: group_count - 1
    label: Degrees of freedom between groups
    hint: Count the dummy variables that a regression on the groups needs.
    mistakes:
      - formula: group_count
        say: The intercept stands for one group, so there is one dummy variable fewer than there are groups.
  df_residual:
    formula: n - group_count
    label: Degrees of freedom within groups
    hint: Each group's mean uses up one degree of freedom.
    mistakes:
      - formula: n - group_count - 1
        say: The intercept is one of the group means, so it is not taken off again.
      - formula: n - 1
        say: Those are the total degrees of freedom; every group's mean uses up one.
