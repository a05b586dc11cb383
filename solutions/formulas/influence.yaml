title: Influence, from a residual and its leverage (one case, or a list of cases)
uses: [fit]
steps:
  residual: {label: Residual, symbol: e, rows: Case}
  leverage: {label: Leverage, symbol: h, rows: Case}

  rstandard:
    formula: residual / sqrt(ms_residual * (1 - leverage))
    routes:
      - residual / (residual_sd * sqrt(1 - leverage))
    label: Internally studentized residual
    symbol: r
    rows: Case
    hint: Divide the residual by its standard error, which shrinks as leverage grows.
    undefined:
      - &pinned
        when: leverage == 1
        say: the case has leverage 1, so the fit passes through it whatever its response
      - &perfect
        when: ms_residual == 0
        say: the fit is perfect, so there is no residual variation to compare with
    mistakes:
      - formula: residual / residual_sd
        say: A residual's standard error also has the factor $\sqrt{1 - h}$.
      - formula: residual / sqrt(ss_residual / (n - 1))
        say: You divided by the residuals' own standard deviation, which ignores leverage.
      - formula: residual / (residual_sd * (1 - leverage))
        say: The factor $1 - h$ belongs under the square root.

  ms_deleted:
    formula: (ss_residual - residual^2 / (1 - leverage)) / (df_residual - 1)
    routes:
      - (df_residual * ms_residual - residual^2 / (1 - leverage)) / (df_residual - 1)
    label: Residual mean square without the case
    symbol: '\mathit{MSE}_{(i)}'
    rows: Case
    hint: Deleting the case takes $e^2/(1 - h)$ off the residual sum of squares, and costs a degree of freedom.
    explain: This is what refitting without the case would give.
    valid: ms_deleted > 0
    undefined:
      - *pinned
      - when: df_residual <= 1
        say: without the case there are no more cases than coefficients
    mistakes:
      - formula: (ss_residual - residual^2) / (df_residual - 1)
        say: Deleting a case removes $e^2/(1 - h)$ from the sum of squares, since the fit moves too.
      - formula: ms_deleted * (df_residual - 1) / df_residual
        say: Without the case there is one residual degree of freedom fewer.

  rstudent:
    formula: residual / sqrt(ms_deleted * (1 - leverage))
    routes:
      - rstandard * sqrt((df_residual - 1) / (df_residual - rstandard^2))
      - residual / (sqrt(ms_deleted) * sqrt(1 - leverage))
      - residual * sqrt((df_residual - 1) / (ss_residual * (1 - leverage) - residual^2))
    label: Studentized deleted residual
    symbol: t
    rows: Case
    hint: Standardize the residual with the mean square of the fit that leaves the case out.
    undefined:
      - *pinned
      - *perfect
      - when: ms_deleted == 0
        say: the other cases fit perfectly, so there is no residual variation to compare with
    mistakes:
      - formula: rstandard
        say: That uses the mean square of the full fit; a deleted residual uses the fit without the case.
      - formula: residual / residual_sd
        say: That ignores leverage, and uses the mean square of the fit that still holds the case.
      - formula: residual / sqrt(ms_deleted)
        say: A residual's standard error also has the factor $\sqrt{1 - h}$.
      - formula: residual / (sqrt(ms_deleted) * (1 - leverage))
        say: The factor $1 - h$ belongs under the square root.
      - formula: residual / (ms_deleted * sqrt(1 - leverage))
        say: You used the variance $s^2$ where its square root $s$ is needed.

  dffits:
    formula: rstudent * sqrt(leverage / (1 - leverage))
    routes:
      - rstudent * sqrt(leverage) / sqrt(1 - leverage)
      - (leverage * residual / (1 - leverage)) / sqrt(ms_deleted * leverage)
    label: DFFITS
    symbol: '\text{DFFITS}'
    rows: Case
    hint: Scale the studentized deleted residual by a factor that grows with leverage.
    mistakes:
      - formula: rstudent * leverage / (1 - leverage)
        say: The leverage factor $h/(1 - h)$ goes under a square root.
      - formula: rstudent * sqrt((1 - leverage) / leverage)
        say: The leverage factor is upside down; more leverage means more influence.
      - formula: rstandard * sqrt(leverage / (1 - leverage))
        say: DFFITS starts from the deleted residual $t$, not the internally studentized one.

  cooks_d:
    formula: residual^2 * leverage / (p * ms_residual * (1 - leverage)^2)
    routes:
      - residual^2 / (p * ms_residual) * (leverage / (1 - leverage)^2)
      - rstandard^2 / p * (leverage / (1 - leverage))
      - df_residual / (1 + (df_residual - 1) / rstudent^2) * leverage / (p * (1 - leverage))
    label: Cook's distance
    symbol: D
    rows: Case
    hint: Combine the squared residual with leverage, and scale by $p$ times the full fit's mean square.
    valid: cooks_d >= 0
    undefined: [*pinned, *perfect]
    mistakes:
      - formula: cooks_d * (1 - leverage)
        say: With the raw residual, the factor $1 - h$ is squared.
      - formula: cooks_d / (1 - leverage)
        say: Two forms are mixed; a studentized residual already holds one factor of $1 - h$.
      - formula: rstudent^2 * leverage / (p * (1 - leverage))
        say: Cook's $D$ uses the mean square of the full fit, not the deleted residual $t$.
      - formula: cooks_d * n / df_residual
        say: You used $n$ itself; each estimated coefficient uses up a degree of freedom.
      - formula: cooks_d / residual
        say: The residual must be squared.

  covratio:
    formula: (ms_deleted / ms_residual)^p / (1 - leverage)
    label: Covariance ratio
    symbol: '\text{COVRATIO}'
    rows: Case
    hint: Compare the mean squares without and with the case, once for each coefficient.
    undefined: [*pinned, *perfect]
