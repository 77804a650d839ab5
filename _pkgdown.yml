destination: .build/site

template:
  bootstrap: 5

articles:
  - title: Guides
    navbar: ~
    contents:
      - mabossgpu
      - drug-targets
      - populations
      - fitting
      - exact
      - graded-and-uncertain
      - from-maboss

reference:
  - title: Overview
    contents:
      - mabossgpu-package

  - title: Get a model
    contents:
      - read_model
      - read_maboss
      - maboss_example
      - read_bnet
      - read_sbml
      - read_ginsim
      - read_netflux
      - as_maboss

  - title: Inspect, change and write a model
    contents:
      - model_nodes
      - summary.mabossgpu_model
      - plot.mabossgpu_model
      - as.igraph.mabossgpu_model
      - starts_with("set_")
      - write_maboss
      - write_bnet

  - title: Simulate
    contents:
      - maboss_app
      - maboss_run
      - continuing
      - maboss_ensemble

  - title: Populations
    contents:
      - has_concept("populations")

  - title: Results
    contents:
      - summary.mabossgpu_result
      - plot.mabossgpu_result
      - maboss_report
      - main_table
      - run_info
      - state_probs
      - final_states
      - event_probs
      - end_states
      - hamming_distances
      - trajectories
      - observed_graph
      - stationary_distributions

  - title: Screens
    contents:
      - maboss_screen
      - conditions
      - ends_with("_conditions")
      - dose_grid
      - ends_with("_scores")
      - explain_effect
      - plot.mabossgpu_explanation

  - title: Check against experiments
    contents:
      - has_concept("validation")

  - title: Fit a model to data
    contents:
      - has_concept("fitting")

  - title: Exact answers
    contents:
      - has_concept("exact analysis")

  - title: Graded and uncertain models
    contents:
      - has_concept("graded and uncertain models")

  - title: MaBoSS's files and command line
    contents:
      - write_results
      - read_results
      - install_cli

  - title: Hardware and options
    contents:
      - maboss_backends
      - gpu_workers
      - kernel_source
      - mabossgpu-options
