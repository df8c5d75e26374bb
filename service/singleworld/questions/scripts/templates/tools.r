
# Tools -----------------------------------------------------------------------

{% if categories %}
categories <- function(x) {  # an indicator for each level but the first
  levels <- sort(unique(x), method = "radix")
  1 * outer(x, if (length(levels) > 1) levels[-1] else levels, "==")
}

{% endif %}
{% if splines %}
knots_of <- function(x, count, k) {  # evenly spaced quantiles. Should two be tied, each value counts once.
  shares <- seq(1 / k^2, 1 - 1 / k^2, length.out = k) - 1e-9
  at <- function(units) unique(sort(unique(x))[1 + findInterval(shares * sum(units), cumsum(units))])
  if (length(knots <- at(rowsum(count, match(x, sort(unique(x)))))) == k) knots else at(rep(1, length(unique(x))))
}
spline <- function(x, k, knots = knots_of(x[1:n], count, k)) {
  splines::ns(x, knots = knots[-c(1, length(knots))], Boundary.knots = range(knots))
}

{% endif %}
# The same model on uncorrelated columns, less the redundant ones. It changes no prediction.
uncorrelated <- function(x, rows) {
  x <- sweep(x, 2, pmax(sqrt(colMeans(x^2)), 1e-100), "/")
  parts <- svd(x[rows, , drop = FALSE], nu = 0)
  kept <- which(parts$d > 1e-10 * parts$d[1])
  x %*% sweep(parts$v[, kept, drop = FALSE], 2, parts$d[kept] / sqrt(length(rows)), "/")
}

regress <- function(x, y, weights, family) {
  suppressWarnings(glm.fit(x, y, weights, family = family, control = list(epsilon = 1e-12, maxit = 100)))$coefficients
}
