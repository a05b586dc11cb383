student: v001
variant: "9c68-3223"
answers:
  f-ratio: {df_model: 3, df_residual: 17, ms_model: 40, ms_residual: 4.706, f_ratio: 8.50, decision: reject}
