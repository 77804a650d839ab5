destination: .build/site

template:
  bootstrap: 5

articles:
  - title: Guides
    navbar: ~
    contents:
      - mabossgpu
      - drug-targets
      - exact
      - fitting
      - populations
      - graded-and-uncertain
      - from-maboss

reference:
  - title: Overview
    contents:
      - mabossgpu-package

  - title: How do I get a model?
    contents:
      - read_model
      - read_maboss
      - maboss_example
      - read_bnet
      - read_sbml
      - read_ginsim
      - read_netflux
      - as_maboss

  - title: How do I look at it, change it and write it?
    contents:
      - plot.mabossgpu_model
      - summary.mabossgpu_model
      - model_nodes
      - as.igraph.mabossgpu_model
      - starts_with("set_")
      - write_maboss
      - write_bnet

  - title: What do the cells do, and when?
    contents:
      - maboss_run
      - continuing
      - maboss_ensemble
      - summary.mabossgpu_result
      - plot.mabossgpu_result
      - main_table
      - run_info
      - state_probs
      - event_probs
      - final_states
      - end_states
      - hamming_distances
      - trajectories
      - observed_graph
      - stationary_distributions

  - title: What should I target, and why does it work?
    contents:
      - maboss_screen
      - conditions
      - ends_with("_conditions")
      - dose_grid
      - phenotype_scores
      - epistasis_scores
      - synergy_scores
      - plot.mabossgpu_scores
      - explain_effect
      - plot.mabossgpu_explanation

  - title: Which fates are possible, and what forces one?
    contents:
      - has_concept("exact analysis")

  - title: What fits my data?
    contents:
      - has_concept("validation")
      - has_concept("fitting")

  - title: Does the population grow or shrink?
    contents:
      - has_concept("populations")

  - title: What if levels are graded, or rates uncertain?
    contents:
      - has_concept("graded and uncertain models")

  - title: How do I share it, or use other tools?
    contents:
      - maboss_app
      - maboss_report
      - write_results
      - read_results
      - install_cli

  - title: How do I use my hardware?
    contents:
      - maboss_backends
      - gpu_workers
      - kernel_source
      - mabossgpu-options
