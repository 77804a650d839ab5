read_table <- function(...) {
  read_conditions(signalling_model(), data.frame(..., check.names = FALSE))
}

clean_table <- function() {
  data.frame(
    condition = c("control", "double", "drug"), line = c("PC3", NA, "LNCaP"),
    off = c(NA, "p53,EGF", NA), on = c(NA, "AKT", "p53"),
    u_EGF.value = c(NA, 2.5, -1), EGF.istate = c(1, NA, 0), AKT.dose = c(NA, NA, 0.8),
    p53.dose = NA_real_
  )
}

test_that("every kind of column becomes its edit", {
  expect_identical(read_table(clean_table()), list(
    labels = data.frame(condition = c("control", "double", "drug"), line = c("PC3", NA, "LNCaP")),
    edits = list(
      count = 3L, held_row = c(2L, 2L, 2L, 3L), held_node = c(1L, 2L, 3L, 3L),
      held_on = c(FALSE, TRUE, FALSE, TRUE),
      value = list(u_EGF = c(NA, 2.5, -1)), istate = list(EGF = c(1, NA, 0)),
      dose = list(AKT = c(NA, NA, 0.8), p53 = rep(NA_real_, 3))
    )
  ))
})

test_that("list columns, logicals and repeated names read like the clean table", {
  table <- clean_table()
  table$off <- list(NULL, factor(c("p53", "EGF", "p53")), NA)
  table$on <- I(list(character(), " AKT, ", "p53"))
  table$EGF.istate <- c(TRUE, NA, FALSE)
  table$AKT.dose <- list(NULL, NA, 0.8)
  expect_identical(read_conditions(signalling_model(), table), read_table(clean_table()))
})

test_that("an untidy file reads like the clean table, with any reader", {
  path <- local_model_file(extension = ".csv", paste0(
    "\xef\xbb\xbfcondition, line , off,on ,$u_EGF.value,EGF.istate,AKT.dose,p53.dose,\r\n",
    'control ,PC3,, ,NA,TRUE,,,\r\n double,," p53 , EGF",AKT\xc2\xa0, 2.5,, ,,\r\n',
    "drug, LNCaP,,p53,-1,0,8e-1,,\r\n"
  ))
  expect_clean <- function(table) {
    expect_identical(read_conditions(signalling_model(), table), read_table(clean_table()))
  }
  expect_clean(read.csv(path))
  expect_clean(read.csv(path, stringsAsFactors = TRUE))
  expect_clean(read.csv(path, colClasses = "character", check.names = FALSE))
  expect_clean(withr::with_locale(c(LC_CTYPE = "C"), read.csv(path)))
  expect_clean(withr::with_locale(c(LC_CTYPE = "C"), read.csv(path, check.names = FALSE)))
  write.csv(clean_table(), path)
  expect_clean(read.csv(path))
  skip_if_not_installed("readr")
  expect_clean(suppressMessages(readr::read_csv(path)))
})

test_that("labels keep their type and their bytes", {
  day <- as.Date("2024-03-01")
  labels <- read_table(condition = 1e5, day = day, age = 61L, who = " Ren\xe9e", off = "p53")$labels
  expect_identical(labels, data.frame(condition = "100000", day = day, age = 61L, who = "Ren\xe9e"))
})

test_that("missing labels are made up from the row, and never take a given one", {
  label <- function(...) read_table(...)$labels$condition
  expect_identical(
    label(off = c("", "p53,EGF", ""), on = c("", "AKT", ""), AKT.dose = c(NA, NA, 0.5)),
    c("wild type", "p53 off + EGF off + AKT on", "AKT.dose = 0.5")
  )
  expect_identical(label(line = "PC3", batch = 2, off = "p53"), "PC3 + batch = 2 + p53 off")
  expect_identical(
    label(condition = c(NA, "p53 off", " "), off = "p53"), c("p53 off #1", "p53 off", "p53 off #2")
  )
  wide <- paste0(c("EGF", "AKT", "p53"), rep(c(".istate", ".dose"), each = 3))
  wide <- matrix(0.5, 2, 7, dimnames = list(NULL, c(wide, "u_EGF.value")))
  expect_identical(label(wide, patient = c("P1", "P2")), c("P1", "P2"))
})

test_that("the rows of a wide table are named by what they change", {
  model <- maboss_model(sprintf("N%d: N1;", 1:8))
  label <- function(table, model) read_conditions(model, table)$labels$condition
  doses <- as.data.frame(rbind(0, diag(8)[2, ], c(0.5, rep(0, 6), 1), 1))
  names(doses) <- paste0(model$nodes, ".dose")
  expected <- c(
    "wild type", "N2.dose = 1", "N1.dose = 0.5 + N8.dose = 1",
    paste(names(doses), "= 1", collapse = " + ")
  )
  expect_identical(label(doses, model), expected)
  expect_identical(label(cbind(doses, N1.up = 1, N2.logic = NA), model), expected)
  expect_identical(label(cbind(doses, line = "PC3"), model)[1:2], c("PC3", "PC3 + N2.dose = 1"))
  expect_identical(cross_conditions(doses, data.frame(on = "N1"))$condition_a, expected)
  expect_identical(label(doses, set_doses(model, N3 = 0.5))[[1]], "N3.dose = 0")

  profiles <- matrix(0.5, 2, 8, dimnames = list(NULL, paste0(model$nodes, ".istate")))
  profiles[2, -1] <- NA
  expect_identical(label(data.frame(profiles), model), c("row 1", "N1.istate = 0.5"))
})

test_that("a bad cell is refused by its row and column", {
  expect_table_error(
    read_table(off = c("", "", "x"), on = c("", "EGF,Akt", "")), "on", 2, 'Did you mean "AKT"?',
    class = "mabossgpu_error_node"
  )
  expect_table_error(read_table(off = "EGF; AKT"), "off", 1, "commas")
  expect_table_error(read_table(off = "{EGF}\xe9"), "off", 1, "{EGF}")
  expect_table_error(read_table(off = TRUE), "off", 1, "names of nodes")
  expect_table_error(read_table(off = I(list("EGF", list("AKT")))), "off", 2, "plain vector")
  expect_table_error(
    read_table(off = c("p53", "EGF,AKT"), on = "AKT"), c("off", "on"), 2, '"AKT" can\'t be both'
  )
  expect_table_error(read_table(AKT.dose = c(1, 1.5, 2)), "AKT.dose", 2, "1 more row has")
  expect_table_error(read_table(AKT.istate = c(NA, -0.1)), "AKT.istate", 2, "from 0 to 1")
  expect_table_error(read_table(AKT.dose = c("", "0,5")), "AKT.dose", 2, "decimal commas")
  expect_table_error(read_table(AKT.dose = I(list(0, 0:1))), "AKT.dose", 2, "one value")
  for (bad in list(NaN, Inf, -Inf, "fast", "50%", "\xe9", Sys.Date())) {
    expect_table_error(read_table(u_EGF.value = bad), "u_EGF.value", 1, "is not a number")
  }
  expect_table_error(read_table(condition = c("a", "b", "a ")), "condition", 3, "label of row 1")
})

test_that("a column that was meant to change the model is never taken for a label", {
  refused <- list(
    `Did you mean "AKT"?` = c("Akt.dose", "AKT1.istate"),
    `Did you mean "u_EGF"?` = "u_egf.value",
    `is a node` = "AKT.value",
    `is a variable` = "u_EGF.dose",
    `"AKT.dose"` = c(
      "AKT", "akt", "AKT.level", "AKT_dose", "AKT dose", "akt.Dose", "AKT_dsoe", "dose_AKT",
      "AKT.dose.1", "AKT.dose...3", "X.AKT.dose."
    ),
    `"u_EGF.value"` = c("u_EGF", "$u_EGF", "X.u_EGF", "u_EGF.val", "u_EGF_value"),
    `"off"` = c("Off", "of", "off.1", "off2"),
    `"on"` = c("ON", "on...2"),
    `"condition"` = c("Condition", "conditions", "conditoin"),
    `whole screen` = c("max_time", "Max.Time", "sample_counts", "seed", "max_time.value"),
    `tables of results` = c("time", "prob", "se", "TH_se"),
    `continuous model` = c("AKT.tau", "AKT.n", "AKT.k", "AKT.ymax")
  )
  for (text in names(refused)) {
    for (column in refused[[text]]) {
      table <- structure(list(1, "a"), names = c(column, "line"))
      expect_table_error(read_table(table), column, NULL, text)
    }
  }
  expect_table_error(read_table(off = "AKT", `off ` = "p53"), "off", NULL, "more than once")
  expect_table_error(read_table(AKT.dose = I(diag(2))), "AKT.dose", NULL, "single column")
})

test_that("a table that was read with the wrong separator is refused as such", {
  expect_table_error(read_table(read.csv(text = "off;on\nAKT;p53")), "off.on", NULL, "separator")
  expect_table_error(read_table(read.delim(text = "off,on\nAKT,")), "off.on", NULL, "separator")
  doses <- read.csv(text = "off\tAKT.dose\np53\t0.5")
  expect_table_error(read_table(doses), "off.AKT.dose", NULL, "separator")
  decimal_commas <- read.csv(text = "off;AKT.dose\np53;0,5")
  expect_table_error(read_table(decimal_commas), "off.AKT.dose", NULL, "separator")
  expect_table_error(read_table(AKT.dose = "0,5"), "AKT.dose", 1, "decimal commas")
  expect_identical(read_table(off = "AKT,p53")$edits$held_node, 2:3)
})

test_that("ordinary labels pass", {
  labels <- c(
    "dose", "value", "drug", "n", "no", "speed", "drug_dose", "cell.line", "on_treatment",
    "AKT_status", "condition_a", "timepoint", "\u00e2ge"
  )
  table <- list2DF(structure(as.list(c(labels, "p53")), names = c(labels, "off")))
  expect_named(read_conditions(signalling_model(), table)$labels, c("condition", labels))
})

test_that("labels alone are refused, and an unused variable gets a warning", {
  expect_error(read_table(line = c("PC3", "DU145")), class = "mabossgpu_error_conditions")
  expect_silent(read_table(line = c("PC3", "DU145"), off = NA))
  expect_warning(read_table(spare.value = 1), class = "mabossgpu_warning_variable")
  expect_silent(read_table(condition = "control"))
})

test_that("anything but a data frame of a fitting size is refused", {
  model <- signalling_model()
  expect_error(read_conditions(model, "table.csv"), "data frame", class = "mabossgpu_error")
  expect_error(read_table(off = character()), "no rows", class = "mabossgpu_error")
  too_long <- list2DF(list(id = seq_len(1e7 + 1)))
  expect_error(read_conditions(model, too_long), "10,000,000", class = "mabossgpu_error_limit")
})

test_that("a slice of the edits equals the edits of those rows", {
  model <- signalling_model()
  table <- cross_conditions(mutant_conditions(model, order = 2), clean_table()[-2, ])
  edits <- read_conditions(model, table)$edits
  for (rows in list(1L, 2:9, c(1L, 4L, 17L, 38L), 38L, 1:38)) {
    expect_identical(slice_edits(edits, rows), read_conditions(model, table[rows, ])$edits)
  }
  expect_identical(slice_edits(edits, integer())$held_row, integer())
})

test_that("a label column that asks for a change which no other column makes is refused", {
  model <- signalling_model()
  slips <- list(
    knockout = c("", "p53", ""), KO = c("WT", "P53; akt", "WT"), `Knock-out` = c(NA, "TP53", NA),
    overExpressed = c(NA, "AKT", NA), genotype = c("wild type", "p53 KO", "wild type"),
    gene = c(NA, "p53", NA), nodes_off = c(NA, "p53,AKT", NA), p53_KO = c(FALSE, TRUE, FALSE),
    p53KO = c(0, 1, 0), `KO of line` = c("no", "yes", "no"), ko_p53 = c("", "x", ""),
    AKT_on = c(0, 1, 0), AKT_inhibitor = c(0, 0.5, 0)
  )
  drugs <- data.frame(EGF.dose = c(NA, 1))
  for (column in names(slips)) {
    table <- list2DF(c(slips[column], list(EGF.dose = c(NA, NA, 0.5))))
    expect_table_error(read_conditions(model, table), column, 2, "only a label")
    expect_table_error(maboss_ode(model, 1, table), column, 2, "only a label")
    expect_error(read_conditions(model, cross_conditions(table, drugs)), "only a label")
    names(table)[[1]] <- paste0(column, "_label")
    expect_identical(read_conditions(model, table)$edits$count, 3L)
  }
})

test_that("a column `dose` does not pass for the dose of a mutation", {
  expect_table_error(read_table(off = "p53", dose = c(0, 0.5, 1)), "dose", 2, "NODE.dose")
  expect_silent(read_table(off = c("p53", "p53, AKT"), dose = 0:1))
  expect_silent(read_table(off = "p53", dose = c(0.1, 0.5), AKT.dose = c(0.3, 0.9)))
})

test_that("such a column is a label where it describes what its row does", {
  expect_silent(read_table(
    knockout = c("none", "p53", NA, NA), p53_KO = c(0, 1, 0, 0), off = c(NA, "p53", NA, NA),
    inhibitor = c("DMSO", NA, "MK-2206", NA), target = c(NA, NA, "AKT", "EGF"),
    readout = c("AKT", "AKT", "p53", "p53"), EGF_knockdown = c(FALSE, FALSE, FALSE, TRUE),
    AKT.dose = c(NA, NA, 0.5, NA), u_EGF.value = c(NA, NA, NA, 0.1)
  ))
  mutant <- set_mutations(signalling_model(), off = "p53")
  expect_silent(read_conditions(mutant, data.frame(knockout = "p53", AKT.dose = 0:1)))
})

test_that("a spreadsheet's blank rows are left out, and an empty row is still the wild type", {
  labels <- function(...) read_table(...)$labels$condition
  csv <- function(...) read.csv(text = c(...))
  gaps <- csv("condition,off,AKT.dose", "a,p53,", ",,", "b,EGF,0.5", ",,", " , ,")
  expect_identical(read_table(gaps), read_table(gaps[c(1, 3), ]))
  expect_identical(labels(csv("condition,off", "a,p53", ",")), "a")
  expect_identical(labels(csv("condition,off", ",", "a,p53", ",")), c("wild type", "a"))
  expect_identical(labels(csv("off,on", "p53,", ",", ",")), c("p53 off", "wild type"))
  expect_identical(labels(condition = c("a", NA), off = c("p53", NA)), c("a", "wild type"))
  expect_identical(labels(condition = c("a", NA, NA), off = c("p53", NA, NA)), "a")
  expect_identical(nrow(cross_conditions(gaps, gaps)), 4L)
  solve <- function(table) node_levels(maboss_ode(signalling_model(), 1, table))
  gaps$p53.tau <- c(2, NA, 3, NA, NA)
  expect_identical(solve(gaps), solve(gaps[c(1, 3), ]))
  expect_table_error(read_table(csv("condition,off", "a,p53", ",", "b,x")), "off", 3, "can't find")
})

test_that("a spreadsheet's totals are refused, and a condition called total is not", {
  csv <- function(...) read.csv(text = c(...))
  refused <- function(table, column, row) {
    expect_table_error(read_table(table), column, row, "row of totals")
  }
  refused(csv("condition,off", "a,p53", "b,EGF", ",", "Total,"), "condition", 4)
  refused(csv("condition,u_EGF.value", "a,1.333", "b,2", "TOTAL:,3.33"), "condition", 3)
  refused(csv("drug,AKT.dose,note", "a,0.2,low", "b,0.3,high", "Grand Total,0.5,2"), "drug", 3)
  refused(csv("drug,EGF.up", "a,2", "a,3", "a Total,5", "b,4", "b Total,4"), "drug", 3)
  totalled <- csv("condition,off", "a,p53", "Sum,")
  expect_table_error(cross_conditions(totalled, totalled), "condition", 2, "row of totals")
  expect_table_error(maboss_ode(signalling_model(), 1, totalled), "condition", 2, "row of totals")

  blocks <- data.frame(condition = c("none", "partial", "total"), AKT.dose = c(0, 0.5, 1))
  expect_identical(read_table(blocks)$edits$dose$AKT, c(0, 0.5, 1))
  crossed <- cross_conditions(blocks, data.frame(EGF.up = c(NA, 2)))
  expect_equal(read_table(crossed)$edits$count, 6)
  expect_equal(read_table(csv("condition,off", "a,p53", 'total,"p53,EGF"'))$edits$count, 2)
})

test_that("TRUE is no factor on a rate", {
  expect_table_error(read_table(p53.up = c(NA, TRUE)), "p53.up", 2, "not a factor")
  expect_table_error(read_table(p53.down = c("2", "FALSE")), "p53.down", 2, "not a factor")
  expect_identical(read_table(p53.up = c("1", "0"), AKT.up = NA)$edits$up$p53, c(1, 0))
})

test_that("a node called NA is not lost by crossing, nor by cutting or crossing again", {
  model <- maboss_model("NA: 1; B: NA;")
  doses <- data.frame(B.dose = 0:1)
  crossed <- cross_conditions(read.csv(text = "condition,off\nfirst,NA\nsecond,B"), doses)
  tables <- list(
    crossed, crossed[1:2, ], subset(crossed, B.dose == 1), unserialize(serialize(crossed, NULL)),
    cross_conditions(data.frame(B.up = 2), crossed)
  )
  for (table in tables) {
    expect_error(read_conditions(model, table), "node called NA", class = "mabossgpu_error")
  }
  spelt <- cross_conditions(data.frame(off = c("NA", ""), B.logic = c("", "!NA")), doses)
  edits <- read_conditions(model, spelt)$edits
  expect_identical(edits[c("held_row", "held_node")], list(held_row = 1:2, held_node = c(1L, 1L)))
  expect_identical(edits$logic$B, c(NA, NA, "!NA", "!NA"))
})

test_that("a node called NA is never lost as a missing value", {
  model <- maboss_model("NA: 1; B: NA;")
  text <- "condition,off,on\ncontrol,,\nsingle,NA,\nother,B,"
  expect_table_error(read_conditions(model, read.csv(text = text)), "off", 2, "node called NA")
  crossed <- cross_conditions(read.csv(text = text), data.frame(B.dose = 0))
  expect_error(read_conditions(model, crossed), "node called NA", class = "mabossgpu_error")
  table <- read.csv(text = text, colClasses = "character", na.strings = character())
  expect_identical(read_conditions(model, table)$edits$held_node, 1:2)
  expect_equal(read_conditions(model, mutant_conditions(model, "NA"))$edits$held_node, c(1, 1))
  mutations <- read.csv(text = "gene,P1,P2\nNA,loss,\nB,,gain")
  expect_table_error(patient_conditions(model, mutations = mutations), "gene", 1, "node called NA")
  mutations$gene[[1]] <- "NA"
  expect_identical(patient_conditions(model, mutations = mutations)$off, c("NA", ""))
})
