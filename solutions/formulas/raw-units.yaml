title: Any standardized coefficients, back in the units of the data
steps:
  standardized: {symbol: 'b^s', label: Standardized coefficients}
  means: {symbol: '\bar{x}', label: Means of the predictors}
  sd_population: {symbol: '\sigma'}
  y_mean: {symbol: '\bar{y}'}
  y_sd: {symbol: '\sigma_y'}
  raw_slopes:
    formula: standardized * y_sd / sd_population
    routes:
      - standardized * (y_sd / sd_population)
    label: Slopes in raw units
    symbol: b
    rows: $b_{i}$
    hint: A slope is in units of the response per unit of its predictor.
    mistakes:
      - formula: standardized
        say: These are still standardized; rescale by the two standard deviations.
      - formula: standardized * sd_population / y_sd
        say: The standard deviations are upside down; the response's goes on top.
  raw_intercept:
    formula: y_mean - raw_slopes @ means
    label: Intercept in raw units
    symbol: b_0
    hint: The fitted surface passes through the point of means.
    mistakes:
      - formula: y_mean + raw_slopes @ means
        say: Check the sign; each slope times its mean is subtracted from the mean of $y$.
      - formula: y_mean - standardized @ means
        say: The intercept needs the slopes in raw units, not the standardized ones.
