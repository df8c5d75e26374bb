if (!all(treated[[1]] | treated[[2]])) stop("The treatment has further values. Ask for the script again, with `data`")
if (setequal(y[seen], 1:2)) stop("Code the outcome as 1 for an event, and 0 otherwise")
binary <- all(y %in% 0:1)

# The default terms: the richest that there is room for, in knots and in products with the treatment.
rarer <- function(chosen, among = TRUE) min(sum(count[chosen & among]), sum(count[!chosen & among]))
room <- c(treatment = rarer(treated[[1]]), censoring = rarer(seen))
room["outcome"] <- min(if (binary) rarer(y == 1, seen), sum(count[seen]), 2 * room["treatment"])
choices <- data.frame(knots = {{ knots | literal }}, varies = {{ varies | literal }},
  needs = {{ needs | literal }})
default_terms <- function(names, own, room) {
  values <- lapply(d[names], unique)
  grouped <- vapply(values, function(x) is.character(x) || (length(x) %in% 3:8 && all(x %% 1 == 0)), TRUE)
  measured <- !grouped & lengths(values) > 8
  straight <- sprintf(c("%s", "categories(%s)")[1 + grouped], names)
  squares <- sprintf("I(%s^2)", names[!grouped & lengths(values) %in% 3:8])
  filled <- vapply(names, function(name) {  # whether each level has rows enough for an effect of its own
    min(tapply(count * seen, list(treated[[1]], if (measured[name]) rep(1, n) else d[[name]]), sum, default = 0)) >= 10
  }, TRUE)
  for (it in split(choices, seq_len(nrow(choices)))) {
    splines <- sprintf("spline(%s, %d)", names[measured], it$knots)
    terms <- reformulate(c("1", own, straight[!measured], squares, splines, sprintf("%s:%s", own, straight[filled & it$varies])))
    if (sum(measured) * (it$knots - 3) <= {{ further_knots }} && it$needs * ncol(model.matrix(terms, d)) <= room) return(terms)
  }
  reformulate(c("1", own, straight))
}
