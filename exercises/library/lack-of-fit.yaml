title: Lack of fit against pure error
week: 4
uses: [pure-error]
stories:
  - {cases: plots, x_name: fertilizer in kilograms, y_name: yield in kilograms, gap: 2, first: 1, base: 36, rise: 8, bend: -1}
  - {cases: test drives, x_name: speed in km/h, y_name: stopping distance in metres, gap: 10, first: 5, base: 29, rise: 11, bend: 1}
  - {cases: bottles of juice, x_name: weeks in store, y_name: vitamin C in milligrams, gap: 3, first: 1, base: 70, rise: -8, bend: 1}
draw:
  count: integer(3, 6)
  copies: shuffle(choice([4, 3, 2, 3, 2, 2], [3, 3, 2, 2, 3, 4])[seq(count)])
  rung: repeat(seq(count), copies)
  # The bend is too slight to turn the curve back, which none of the stories would allow.
  curve: bend * decimal(0.25, 0.75) * abs(rise) / (count - 2)
  centres: round(base + integer(-6, 6) + (seq(count) - 1) * (rise + curve * (seq(count) - count)) + normals(count, 0, 0.6))
  # The replicates lie evenly about their mean, which keeps that mean whole.
  offsets: round(1.2 * (seq(len(rung)) - repeat(group_means(seq(len(rung)), rung), copies)))
given:
  x: {formula: gap * (rung + first - 1), label: '{{ capital(x_name) }}'}
  y:
    formula: repeat(centres, copies) + offsets * repeat(integers(count, 1, 3) * integers(count, -1, 1, step=2), copies)
    label: '{{ capital(y_name) }}'
  ss_residual: round((len(x) - 1) * sd(y)^2 - ((x - mean(x)) @ y)^2 / ((len(x) - 1) * sd(x)^2), 2)
  f_critical: round(f_quantile(0.95, len(levels(x)) - 2, len(x) - len(levels(x))), 2)
assume:
  - {that: len(x) == len(y), say: x and y need the same number of values}
  - {that: 2 < len(levels(x)) < len(x), say: 'x needs at least three distinct values, and a repeat'}
require:
  - f_lack > 0.4
text: |
  An experiment on {{ n }} {{ cases }} repeats each value of $x$, the {{ x_name }}, and records $y$, the
  {{ y_name }}.

  {{ table(x, y) }}

  The least-squares line leaves a residual sum of squares of $SSE = {{ ss_residual }}$. Split it into pure
  error and lack of fit, and test whether a straight line is adequate. At the 5% level, the critical
  value of $F$ is {{ f_critical : .2 }}.
steps:
  level_means: {rows: '{{ levels(x) }}'}
  df_pure: {explain: 'Here $c$ is the number of distinct values of $x$.'}
  adequacy:
    label: Conclusion
    hint: The null hypothesis is that the true means lie on a straight line.
    options:
      - {text: There is evidence that the means are not on a line, when: f_lack > f_critical, say: Only an $F$ above the critical value counts against the line.}
      - {text: There is too little evidence against a straight line, when: f_lack <= f_critical, say: An $F$ above the critical value counts against the line.}
      - {text: There is evidence that the true slope is not zero, say: 'This test is about the shape of the relation, not about its slope.'}
      - {text: There is proof that the true relation is a straight line, say: 'A test can fail to find a curve, but cannot show that there is none.'}
plots:
  means:
    kind: scatter
    x: x
    y: y
    line: '[intercept, slope]'
    x_label: '{{ capital(x_name) }}'
    y_label: '{{ capital(y_name) }}'
    alt: The responses at each value of x, with the least-squares line.
ask: [level_means, ss_pure, ss_lack, df_pure, df_lack, f_lack, adequacy]
conclusion: |
  Repeats at the same $x$ show how much $y$ varies whatever the shape of the relation. The test asks
  whether the means stray from the line by more than that explains. A high $R^2$ does not settle it:
  here the line explains {{ 100 * (1 - ss_residual / ((n - 1) * sd(y)^2)) : .0 }}% of the variation.

  {{ plot(means) }}
