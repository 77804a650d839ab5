#' Classic models to try
#'
#' Four published Boolean models come with the package, with their initial states and settings.
#'
#' | Name | Nodes | Subject | Outputs |
#' |---|---|---|---|
#' | `"cellcycle"` | 10 | The mammalian cell cycle (Faure 2006) | the four cyclins |
#' | `"cellfate"` | 28 | Death or survival after TNF (Calzone 2010) | the three fates |
#' | `"invasion"` | 32 | The first steps of metastasis (Cohen 2015) | four phenotypes |
#' | `"p53_mdm2"` | 5 | Pulses of p53 after DNA damage (Abou-Jaoude 2009) | all nodes |
#'
#' A fifth, `"tumour"`, is an invented population under a drug. It is for [popmaboss_run()] alone,
#' and so is not listed with the others.
#'
#' Their commented `.bnd` and `.cfg` files make a good start for a model of your own. They are in
#' the folder `system.file("extdata", package = "mabossgpu")`.
#'
#' @param name The name of a model, as a string, or `NULL` to list the names.
#' @return A model, as from [read_maboss()]; without `name`, a character vector of names.
#' @references
#' Abou-Jaoude, Ouattara and Kaufman (2009). Journal of Theoretical Biology 258, 561-577.
#'
#' Calzone, Tournier, Fourquet, Thieffry, Zhivotovsky, Barillot and Zinovyev (2010).
#' PLoS Computational Biology 6, e1000702.
#'
#' Cohen, Martignetti, Robine, Barillot, Zinovyev and Calzone (2015).
#' PLoS Computational Biology 11, e1004571.
#'
#' Faure, Naldi, Chaouiya and Thieffry (2006). Bioinformatics 22, e124-e131.
#'
#' Stoll, Viara, Barillot and Calzone (2012). BMC Systems Biology 6, 116. This gives the
#' continuous-time forms of `"cellcycle"` and `"p53_mdm2"`.
#' @family models
#' @examples
#' maboss_example()
#' maboss_example("cellfate")
#' @export
maboss_example <- function(name = NULL) {
  folder <- system.file("extdata", package = "mabossgpu", mustWork = TRUE)
  examples <- tools::file_path_sans_ext(list.files(folder, "\\.bnd$"))
  if (is.null(name)) {
    return(examples)
  }
  stem <- file.path(folder, check_choice(name, c(examples, "tumour")))
  read_maboss(paste0(stem, if (name %in% examples) ".bnd" else ".pbnd"), paste0(stem, ".cfg"))
}
