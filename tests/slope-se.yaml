title: Standard error of a slope
given:
  ms_residual: decimal(2, 9, places=1)
  sxx: integer(20, 90)
  slope: decimal(0.3, 1.5, places=2)
require:
  - t > 1
text: |
  A fitted line has slope {{ slope }}, with $MSE$ = {{ ms_residual }} and $S_{xx}$ = {{ sxx }}.
steps:
  se:
    formula: sqrt(ms_residual / sxx)
    mistakes:
      - formula: ms_residual / sxx
        say: That is the variance; take its square root.
  t: slope / se
ask:
  - se
  - t: {points: 2}
