# Kriging and simulation of one surface in gstat: surfaces.R gstat JOB NAME=VALUE...
suppressMessages(library(gstat))

arguments <- commandArgs(trailingOnly = TRUE)
pairs <- tail(arguments, -2)
given <- as.list(setNames(sub("^[^=]*=", "", pairs), sub("=.*", "", pairs)))
number <- function(name) as.numeric(given[[name]])

contacts <- subset(read.csv(given$contacts), surface == 0)

# A Matérn is a little more accurate here, and several times slower.
fitted_variogram <- function() {
  start <- vgm(var(contacts$z), "Sph", number("side") / 3)
  suppressWarnings(fit.variogram(variogram(z ~ 1, ~ x + y, contacts), start))
}

nodes <- function(rows) {
  centres <- (seq_len(number("nodes")) - 0.5) * number("side") / number("nodes")
  expand.grid(x = centres, y = centres[seq(1, length(centres), length.out = rows)])
}

kriged <- function(places, model, ...) {
  krige(z ~ 1, ~ x + y, contacts, places, model, nmax = number("neighbours"), debug.level = 0, ...)
}

timed <- function(work) system.time(work)[["elapsed"]]

set.seed(1)
fitting <- timed(model <- fitted_variogram())
if (arguments[2] == "surface") {
  seconds <- fitting + number("parts") * timed(kriged(nodes(number("nodes") / number("parts")), model))
  values <- kriged(read.csv(given$points), model)$var1.pred
} else {
  seconds <- fitting + timed(draws <- kriged(nodes(number("nodes")), model, nsim = number("realisations")))
  values <- colMeans(draws[, -(1:2)])
}
cat(sprintf('{"seconds": %f, "values": [%s]}\n', seconds, paste(values, collapse = ",")))
