# An exercise. Change anything, then try it with `byhand lint` and `byhand preview`.
title: Standard error of a slope

# Formula sheets bring ready-made steps, with their hints and known mistakes:
# uses: [line]

# Each student's own numbers, drawn in this order and printed on their sheet.
given:
  ms_residual:
    formula: decimal(2, 9, places=1)
    symbol: '\mathit{MSE}'          # LaTeX goes in single quotes
  sxx:
    formula: integer(20, 90)
    symbol: 'S_{xx}'
  slope:
    formula: decimal(0.3, 1.5, places=2)
    symbol: b_1

# A draw that breaks one of these is thrown away. They may name steps.
require:
  - t > 1

# Markdown, with $LaTeX$. Double braces print a value.
text: |
  A fitted line has slope $b_1 = {{ slope }}$, with $MSE = {{ ms_residual }}$ and
  $S_{xx} = {{ sxx }}$. How many standard errors is the slope from zero?

# The key, the worked solution, the accepted ranges and follow-through all come from these.
steps:
  se:
    formula: sqrt(ms_residual / sxx)
    label: Standard error of the slope
    symbol: '\mathit{SE}(b_1)'
    hint: The slope's variance is $MSE$ over $S_{xx}$.
    mistakes:                       # a student who makes one is told which
      - formula: ms_residual / sxx
        say: That is the variance; take its square root.
  t:
    formula: slope / se
    label: Test statistic
    hint: Measure the slope in standard errors.

# The steps that students answer. Each is worth 1 point unless it says otherwise.
ask:
  - se
  - t: {points: 2}

# Only the worked solution shows this.
conclusion: |
  The slope lies {{ t : .2 }} standard errors from zero.
