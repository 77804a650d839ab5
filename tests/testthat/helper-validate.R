# A turns on at the rate 1 and then B, which is internal, does; Z decays on its own.
relay_model <- function() {
  maboss_model(
    c(
      "node A { rate_up = 1; rate_down = 0; }", "node B { logic = A; }",
      "node Z { rate_up = 0; rate_down = 0.5; }"
    ),
    "A.istate = 0; B.istate = 0; Z.istate = 1; B.is_internal = 1; max_time = 2; time_tick = 1;"
  )
}

validate_cpu <- function(model, table, ..., seed = 1) {
  maboss_validate(model, table, ..., seed = seed, backend = "cpu", threads = 1)
}
