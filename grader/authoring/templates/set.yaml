# A problem set. Check it with `byhand lint`, then issue it with `byhand generate`.
title: Homework 1
instructions: Work by hand, with a calculator.

exercises:
  # An id from `byhand list`, or a file beside this one, such as my-exercise.yaml.
  - sums-of-squares

  # With `use`, a set can change the points, the parts or the data.
  - use: f-ratio
    ask: [ms_model, ms_residual, f_ratio, decision]
    points: 6

  # Each student gets one of these. They need equal points.
  - pick: 1
    from:
      - {use: ridge, points: 5}
      - {use: pcr, points: 5}

# answers: {decimals: 2}            # instead of 3 significant figures
# credit: {follow_through: 0.5}     # instead of full credit
# self_check: false                 # no Check button, as for an exam
