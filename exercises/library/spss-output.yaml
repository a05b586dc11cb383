title: Reading SPSS's regression tables
week: 5
uses: [fit]
stories:
  - {cases: employees, y_word: wellbeing, y_name: a wellbeing score, tags: [exercise, overtime], first: weekly hours of exercise, second: weekly hours of overtime, ways: [1, -1], start: 58}
  - {cases: students, y_word: mark, y_name: the exam mark, tags: [revision, absences], first: days of revision, second: classes missed, ways: [1, -1], start: 55}
  - {cases: shops, y_word: sales, y_name: weekly sales in thousands of euros, tags: [cashiers, displays], first: the number of cashiers, second: the number of displays, ways: [1, 1], start: 34}
draw:
  # The output is built from the moments of a possible sample, so its figures agree.
  size: integer(16, 27)
  noise: decimal(11, 13)
  overlap: decimal(-0.3, 0.3)
  spreads: decimals(2, 1.4, 1.7)
  moments: (size - 1) * diag(spreads) @ [[1, overlap], [overlap, 1]] @ diag(spreads)
  inverse: inv(moments)
  centre: decimals(2, 4.5, 5.5)
  drawn: ways * shuffle([decimal(3.8, 5.5, places=3), decimal(1.7, 3.6, places=3)])
  explained: drawn @ moments @ drawn
given:
  ss_model: round(explained, 3)
  ss_residual: round(noise^2 * (size - 3), 3)
  df_total: size - 1
  intercept: {formula: 'start + decimal(-5, 5, places=3)', symbol: b_0}
  slopes: {formula: drawn, symbol: b, show: false}
  errors: {formula: 'round(noise * sqrt(join(1 / size + centre @ inverse @ centre, diag(inverse))), 3)', show: false}
  betas: {formula: 'round(drawn * spreads * sqrt((size - 1) / (ss_model + ss_residual)), 3)', show: false}
  x_new: {formula: 'distinct(2, 3, 7)', symbol: x_0, show: false}
require:
  - min(errors) >= 1
  - min(abs(betas)) >= 0.1
  - min(abs(p_values - 0.05)) > 0.004
text: |
  A study of {{ cases }} regresses {{ y_name }} on {{ first }} and {{ second }}. Here are two of the tables
  that SPSS prints, with some figures hidden.

  ```
  ANOVA       Sum of Squares   df   Mean Square     F
  Regression  {{ ss_model : 14.3 }}    2           ???   ???
  Residual    {{ ss_residual : 14.3 }}  ???           ???
  Total       {{ ss_model + ss_residual : 14.3 }} {{ df_total : 4.0 }}

  Coefficients  Unstandardized   Standardized
                   B  Std. Error         Beta       t  Sig.
  (Constant) {{ intercept : 7.3 }} {{ errors[1] : 11.3 }}              {{ ratios[1] : 7.3 }}  {{ lead[1] }}{{ sig[1] }}
  {{ tags[1] }}   {{ slopes[1] : 7.3 }} {{ errors[2] : 11.3 }}         .{{ 1000 * betas[1] }} {{ ratios[2] : 7.3 }}  {{ lead[2] }}{{ sig[2] }}
  {{ tags[2] }}   {{ slopes[2] : 7.3 }} {{ errors[3] : 11.3 }}        {{ where(betas[2] < 0, "-.", " .") }}{{ 1000 * abs(betas[2]) }} {{ ratios[3] : 7.3 }}  {{ lead[3] }}{{ sig[3] }}
  Dependent Variable: {{ y_word }}
  ```

  Find the sample size, two figures from SPSS's Model Summary, and $F$. Then predict the response when
  `{{ tags[1] }}` is {{ x_new[1] }} and `{{ tags[2] }}` is {{ x_new[2] }}.
steps:
  k: {formula: 2, quiet: true}
  df_model: {quiet: true}
  ss_total: {quiet: true}
  ratios: {formula: 'join(intercept, slopes) / errors', quiet: true}
  p_values: {formula: '2 * t_tail(abs(ratios), df_total - 2)', symbol: '\text{Sig.}', quiet: true}
  # SPSS prints no zero before the point, so the p-values are written from their thousandths.
  sig: {formula: round(1000 * p_values), quiet: true}
  lead: {formula: 'where(sig < 10, ".00", where(sig < 100, ".0", "."))', quiet: true}
  n:
    formula: df_total + 1
    label: Number of {{ cases }}
    quiet: false
    hint: The total sum of squares is measured from the mean, which uses up one degree of freedom.
    mistakes:
      - {formula: df_total, say: Those are the total degrees of freedom; the mean has used one up.}
      - {formula: df_total + 3, say: It is the residual degrees of freedom that lose one for each coefficient.}
  r_squared: {label: R Square}
  residual_sd:
    label: Std. Error of the Estimate
    hint: This is SPSS's name for the residual standard deviation, the root of the residual mean square.
  prediction:
    formula: intercept + slopes @ x_new
    label: Predicted response
    symbol: '\hat{y}'
    hint: The column B gives the equation in the variables' own units.
    mistakes:
      - {formula: intercept + betas @ x_new, say: Beta is for z-scores; values in their own units go with the column B.}
      - {formula: slopes @ x_new, say: 'The row (Constant) is the intercept, and it is missing from the prediction.'}
  significant:
    label: Which slopes differ from zero at the 5% level, two-sided?
    hint: Sig. is the two-sided p-value, for each predictor with the other kept in the model.
    explain: A slope differs from zero at this level when its Sig. is below .05.
    options:
      - {text: 'Only that of `{{ tags[1] }}`', when: 'p_values[2] < 0.05 and p_values[3] >= 0.05'}
      - {text: 'Only that of `{{ tags[2] }}`', when: 'p_values[2] >= 0.05 and p_values[3] < 0.05'}
      - {text: Both of the slopes, when: 'p_values[2] < 0.05 and p_values[3] < 0.05'}
      - {text: Neither of the slopes, when: 'p_values[2] >= 0.05 and p_values[3] >= 0.05'}
ask:
  - n
  - r_squared
  - residual_sd
  - f_ratio: {points: 2}
  - prediction: {points: 2}
  - significant
conclusion: |
  SPSS has its own words: Regression is the model's row, B is a coefficient, Beta is a standardized
  slope and not a population value, and Sig. is a p-value. A Sig. of .000 is not zero; report it as
  $p < .001$.
