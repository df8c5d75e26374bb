{% extends "base.r" %}
{% block reshape %}

records <- data.frame(  # in time order
  name = {{ records | map(attribute="name") | map("id") | list | literal }},
  series = {{ series | map("id") | list | literal }},
  time = {{ records | map(attribute="time") | list | literal }},
  role = {{ records | map(attribute="role") | list | literal }}
)
{% if layout %}

# From a row for each visit to a row for each person.
complete({{ layout | map("id") | list | literal }})
if (anyDuplicated(d[{{ layout | map("id") | list | literal }}])) stop("Someone has two rows for one time")
if (!all({{ layout.time | column }} %in% {{ times | literal }})) stop("A time is not one of the graph's")
by_person <- function(column, time = NA) {
  rows <- if (is.na(time)) !is.na(d[[column]]) else {{ layout.time | column }} == time
  d[[column]][rows][match(unique({{ layout.id | column }}), {{ layout.id | column }}[rows])]
}
people <- setNames(Map(by_person, records$series, records$time), records$name)
{% for name in design %}
people${{ name | id }} <- by_person({{ name | id | literal }})
{% endfor %}
d <- list2DF(people)
{% endif %}

{% endblock %}
{% block analysis %}
{% include "tools.r" %}

# A variable's columns, with the levels and knots of the rows that are `fitted`. With no knots, a number is a line.
columns_of <- function(name, rows, fitted, units, knots = 0) {
  x <- rows[[name]]
  levels <- sort(unique(x[fitted]), method = "radix")
  few <- length(levels) <= 8
  if (is.character(x) || few && all(levels %% 1 == 0){{ " || name %in% " ~ declared | map("id") | list | literal if declared }}) return(1 * outer(x, levels[-1], "=="))
  if (!knots || length(levels) == 2) cbind(x) else if (few) cbind(x, x^2) else spline(x, knots, knots_of(x[fitted], units, knots))
}

# The matrices that a model may have, the richest first.
designs <- function(model, rows, fitted, units, share = 1, summarise = FALSE) {
{% if stated %}
  if (!is.character(model)) {
    environment(model) <- list2env(list(
      categories = function(x) 1 * outer(x, c(sort(unique(x[fitted]), method = "radix")[-1], Inf), "=="),
      spline = function(x, k) if (length(unique(x[fitted])) > 1) spline(x, k, knots_of(x[fitted], units, k)) else x
    ))
    x <- model.matrix(model, rows)
    return(list(x[, colSums(x != 0) > 0, drop = FALSE]))
  }
{% endif %}
  sizes <- vapply(model, function(name) length(unique(rows[[name]][fitted])), 1)
  model <- model[sizes > 1]
  parts <- function(names, knots = 0) lapply(names, columns_of, rows, fitted, units, knots)
  x <- matrix(1, nrow(rows))
  if (!length(model)) return(list(x))
  # Categories get every interaction, if no cell has just a few followers.
  if (all(sapply(parts(model), ncol) == sizes[model] - 1) && prod(sizes) <= 128 &&
      share * min(tapply(units, rows[fitted, model], sum), na.rm = TRUE) >= 30) {
    for (part in parts(model)) x <- cbind(x, do.call(cbind, lapply(seq_len(ncol(part)), function(j) x * part[, j])))
    return(list(x))
  }
  # The two latest values of a series may bend. The earlier ones are lines, or their mean is.
  series <- split(model, records$series[match(model, records$name)])
  for (older in lapply(series, head, -2)) {
    averaged <- summarise && length(older) > 1 && is.numeric(as.matrix(rows[older]))
    x <- cbind(x, if (averaged) rowMeans(rows[older]) else do.call(cbind, parts(older)))
  }
  lapply({{ (knots + [0]) | literal }}, function(knots) cbind(x, do.call(cbind, parts(unlist(lapply(series, tail, 2)), knots))))
}

# The first that has events enough for each of its columns, or else the last.
richest <- function(designs, events) {
  designs[[which(c(head({{ needs | literal }}, length(designs) - 1), 0) * sapply(designs, ncol) <= events)[1]]]
}

logits <- function(x, among, y, weights) {
  x <- uncorrelated(x, which(among))
  drop(x %*% regress(x[among, , drop = FALSE], y, weights, quasibinomial()))
}

# The analysis ----------------------------------------------------------------

# Each stage sets some variables. It lists the predictors of each, and those of the risk from then on.
stages <- list(
{% for stage in stages %}
  list(
    sets = list({% for name, it in stage.weights.items() %}{{ name | id }} = {{ model(it) }}{{ ", " if not loop.last }}{% endfor %}),
    risk = {{ model(stage.risk) }}
  ){{ "," if not loop.last }}
{% endfor %}
)

# Each plan gives a value, or a rule. What it does not name is set to 0.
plans <- list(
{% for plan in plans %}
  list({% for name, setting in plan.items() %}{{ "\n    " if setting is rule }}{{ name | id }} = {{ setting | setting }}{{ ", " if not loop.last }}{% endfor %}){{ "," if not loop.last }}
{% endfor %}
)

# Follow-up ends at the first event or loss.
ends <- rep(Inf, n)
for (place in seq_len(nrow(records))) {
  x <- d[[records$name[place]]]
  if (anyNA(x[ends >= place])) stop(records$name[place], " is missing for someone still at risk")
  if (records$role[place] %in% c("covariate", "treatment")) next
  if (!all(x %in% c(0, 1, NA))) stop(records$name[place], " must be 0 or 1")
  ends[x %in% 1 & ends >= place] <- place
}
starts <- sapply(stages, function(stage) match(names(stage$sets)[1], records$name))

# Forward: each stage keeps those who follow the plan, and divides their weight by their chance of doing so.
follow <- function(plan) {
  weight <- rep(1, n)
  followed <- list()
  for (k in seq_along(stages)) {
    entered <- which(weight > 0 & ends >= starts[k])
    world <- d
    for (name in names(stages[[k]]$sets)) {
      setting <- if (is.null(plan[[name]])) 0 else plan[[name]]
      world[[name]] <- if (is.function(setting)) 1 * setting(world) else setting
      rows <- entered[weight[entered] > 0]
      follows <- d[[name]][rows] == world[[name]][rows]
      if (!any(follows)) return(followed)
      everyone <- rep(TRUE, length(rows))
      x <- designs(stages[[k]]$sets[[name]], d[rows, ], everyone, count[rows], share = weighted.mean(follows, count[rows]))
      x <- richest(x, min(sum(count[rows[follows]]), sum(count[rows[!follows]])))
      for (level in unique(world[[name]][rows])) {
        takes <- d[[name]][rows] == level
        chance <- plogis(logits(x, everyone, 1 * takes, mass[rows]))
        weight[rows[takes]] <- weight[rows[takes]] / ifelse(world[[name]][rows] == level, chance, 1)[takes]
      }
      weight[rows[!follows]] <- 0
    }
    kept <- weight[entered] > 0
    x <- designs(stages[[k]]$risk, world[entered, ], kept, count[entered[kept]], summarise = TRUE)
    followed[[k]] <- list(entered = entered, kept = kept, weight = weight, designs = x)
  }
  followed
}

# Backward: each stage regresses the later risk on the history, and shifts it until the weighted residuals sum to 0.
risk_by <- function(followed, end) {
  cases <- 1 * (ends <= end & records$role[ends] %in% "outcome")
  risk <- cases
  influence <- rep(0, n)
  for (stage in rev(followed)) {
    rows <- stage$entered[stage$kept]
    later <- risk[rows]
    w <- (mass * stage$weight)[rows]
    events <- min(sum(count[rows] * later), sum(count[rows] * (1 - later)))
    x <- richest(stage$designs, events)
    if (events < ncol(x)) {
      x <- x[, 1, drop = FALSE]
      risk[stage$entered] <- weighted.mean(later, w)
    } else {
      linear <- pmin(pmax(logits(x, stage$kept, later, mass[rows]), -15), 15)
      shift <- uniroot(function(by) sum(w * (plogis(linear[stage$kept] + by) - later)), c(-60, 60), tol = 1e-12)$root
      risk[stage$entered] <- plogis(linear + shift)
    }
    # Each residual is enlarged for that person's leverage, in the regression and in the shift.
    spread <- if (ncol(x) > 1) risk[rows] * (1 - risk[rows]) else 1
    in_fit <- rowSums(svd(uncorrelated(x[stage$kept, , drop = FALSE], seq_along(rows)) * sqrt(mass[rows] * spread))$u^2)
    free <- pmax((1 - in_fit / count[rows]) * (1 - w * spread / sum(w * spread) / count[rows]), 0.25)
    influence[rows] <- influence[rows] + stage$weight[rows] * (later - risk[rows]) / free
  }
  weight <- if (length(followed)) followed[[length(followed)]]$weight else rep(1, n)
  shares <- mass * (influence + risk - average(risk)) / n
  events <- sum(count * cases * (weight > 0))
  list(
    risk = average(risk), weighting = weighted.mean(cases, mass * weight),
{% if cluster %}
    shares = rowsum(shares, {{ cluster | column }}) / sqrt(1 - 1 / length(unique({{ cluster | column }}))),
{% else %}
    shares = shares / sqrt(count),
{% endif %}
    size = sum(mass * weight)^2 / sum((mass * weight)^2 / count), sparse = min(events, sum(count[weight > 0]) - events) < 10
  )
}

# Wilson's interval, at the sample size that has the risk's variance.
wilson <- function(it) {
  p <- it$risk
  size <- if (sum(it$shares^2) > 0 && p > 0 && p < 1) p * (1 - p) / sum(it$shares^2) else it$size
  pull <- qnorm(0.975)^2 / if (it$sparse) min(size, it$size) else size
  (p + pull / 2 + c(-1, 1) * sqrt(pull * p * (1 - p) + pull^2 / 4)) / (1 + pull)
}

followed <- lapply(plans, follow)
results <- NULL
for (end in which(records$role == "outcome")) {
  if (sum(starts < end) > min(lengths(followed))) break  # a plan has no followers left
  a <- risk_by(head(followed[[1]], sum(starts < end)), end)
  b <- risk_by(head(followed[[2]], sum(starts < end)), end)
  # Newcombe's method joins the two intervals.
  correlation <- if (a$sparse || b$sparse) 0 else sum(a$shares * b$shares) / sqrt(sum(a$shares^2) * sum(b$shares^2))
  from_a <- abs(wilson(a) - a$risk)
  from_b <- rev(abs(wilson(b) - b$risk))
  reach <- sqrt(pmax(from_a^2 + from_b^2 - 2 * correlation * from_a * from_b, 0))
  difference <- a$risk - b$risk
  results <- rbind(results, data.frame(
    time = records$time[end], first_risk = a$risk, second_risk = b$risk, difference,
    low = difference - reach[1], high = difference + reach[2], by_weighting = a$weighting - b$weighting
  ))
}
if (is.null(results)) stop("Nobody follows one of the plans")
{% endblock %}
{% block checked %}unlist(results[nrow(results), 4:6]){% endblock %}
