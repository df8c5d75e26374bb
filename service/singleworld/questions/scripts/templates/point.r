{% extends "base.r" %}
{% block analysis %}
{% include "tools.r" %}
{% include "interval.r" %}

# Each row's influence on the average of rows(models), allowing for the error in every model's coefficients.
influence <- function(rows, models) {
  total <- sweep(rows(models), 2, average(rows(models)))
  for (name in names(models)) for (j in seq_along(models[[name]]$coefficients)) {
    nudged <- function(step) {
      models[[name]]$coefficients[j] <- models[[name]]$coefficients[j] + step
      average(rows(models))
    }
    total <- total + outer(models[[name]]$influence[, j], (nudged(1e-5) - nudged(-1e-5)) / 2e-5)
  }
  total
}

# Under setting k, or with each row's own treatment.
predicted <- function(model, k = 0) model$family$linkinv(drop(model$x[[k + 1]] %*% model$coefficients))

{% if terms.averaging %}
# `y` is a vector, or a function of the `earlier` models.
{% endif %}
fit <- function(terms, y, logistic, among = rep(TRUE, n){{ ", earlier = list()" if terms.averaging }}) {
  stacked <- d[rep(1:n, 3), ]  # as observed, and then under each setting
  stacked${{ treatment | id }}[-(1:n)] <- rep(settings, each = n)
  x <- uncorrelated(model.matrix(terms, model.frame(terms, stacked, na.action = na.fail)), which(among))
  model <- list(x = split.data.frame(x, rep(0:2, each = n)), family = if (logistic) quasibinomial() else gaussian())
  x <- model$x[[1]]
{% if terms.averaging %}
  response <- function(models) if (is.function(y)) y(models) else 1 * y
  model$coefficients <- regress(x, response(earlier), mass * among, model$family)
  scores <- influence(function(models) x * among * (response(models) - predicted(model)), earlier)
{% else %}
  model$coefficients <- regress(x, 1 * y, mass * among, model$family)
  scores <- x * among * (y - predicted(model))
{% endif %}
  information <- crossprod(x, x * mass * among * model$family$variance(predicted(model))) / n
  c(model, list(influence = scores %*% solve(information, tol = 0)))
}

# The analysis ----------------------------------------------------------------

settings <- {{ levels | literal }}
{% if censoring and plain %}
seen <- {{ censoring | column ~ " == 0" if censoring in columns else "!is.na(" ~ outcome | column ~ ")" }}
{% elif censoring %}
lost <- if (all(is.na({{ censoring | column }}))) is.na({{ outcome | column }}) else {{ censoring | column }}
if (!all(lost %in% 0:1)) stop(columns${{ censoring | id }}, " must be 1 for the lost, and 0 for the rest")
seen <- lost == 0
{% else %}
seen <- rep(TRUE, n)
{% endif %}
{% if not plain %}
complete({{ ([treatment] + covariates) | map("id") | list | literal }})
complete({{ outcome | id | literal }}, seen)
for (name in {{ numeric | map("id") | list | literal }}) if (!is.numeric(d[[name]])) stop(columns[[name]], " must hold numbers")
{% endif %}
y <- {{ "ifelse(seen, " ~ outcome | column ~ ", 0)" if censoring else outcome | column }}
{% if not is_dose %}
treated <- lapply(settings, function(level) {{ treatment | column }} == level)
if (!all(sapply(treated, any))) stop("The treatment must take both of the values in `settings`")
{% endif %}
{% if planned %}
{% include "defaults.r" %}
{% endif %}

{% set logistic = "binary" if planned else binary | literal %}
models <- list()
models$outcome <- fit({{ terms.outcome }},
  y, logistic = {{ logistic }}, among = seen)
{% if not is_dose %}
treatment_terms <- {{ terms.treatment }}
models$treatment <- fit(treatment_terms, treated[[1]], logistic = TRUE)
{% if two_levels %}
propensity <- function(models, k) if (k == 1) predicted(models$treatment) else 1 - predicted(models$treatment)
{% else %}
models$comparator <- fit(treatment_terms, treated[[2]], logistic = TRUE)
propensity <- function(models, k) predicted(if (k == 1) models$treatment else models$comparator)
{% endif %}
{% endif %}
{% if censoring and not is_dose %}
models$staying <- fit({{ terms.censoring }},
  seen, logistic = TRUE)
{% endif %}
{% if front_door %}
# The front door averages the outcome's predictions over the treatment, and then over the mediators.
onward <- function(models) {
  propensity(models, 1) * predicted(models$outcome, 1) + propensity(models, 2) * predicted(models$outcome, 2)
}
{% elif terms.averaging %}
# Some covariates follow the treatment, so the outcome's predictions are averaged over them.
onward <- function(models) predicted(models$outcome)
{% endif %}
{% if terms.averaging %}
models$averaging <- fit({{ terms.averaging }},
  onward, logistic = {{ logistic }}, earlier = models)
{% endif %}

# For each method, values whose average is the outcome's mean under setting k.
standardisation <- function(models, k) predicted(models${{ "averaging" if terms.averaging else "outcome" }}, k)
{% if methods | length > 1 %}
weight <- function(models, k) treated[[k]] * seen / (propensity(models, k){{ " * predicted(models$staying, k)" if censoring }})
weighting <- function(models, k) {
  w <- weight(models, k) / average(weight(models, k))
  average(w * y) + w * (y - average(w * y))
}
doubly_robust <- function(models, k) {
  standardisation(models, k) + weight(models, k) * (y - predicted(models$outcome)){{ " +" if terms.averaging }}
{% if terms.averaging %}
    treated[[k]] / propensity(models, k) * (predicted(models$outcome) - standardisation(models, k))
{% endif %}
}
{% endif %}

results <- NULL
for (method in {{ methods | literal }}) {
  rows <- function(models) cbind(get(method)(models, 1), get(method)(models, 2))
  means <- average(rows(models))
  on <- influence(rows, models)
  found <- rbind(
    difference = interval(means[1] - means[2], on %*% c(1, -1)),
    first_mean = interval(means[1], on[, 1]),
    second_mean = interval(means[2], on[, 2])
  )
{% if planned or binary %}
  if ({{ "binary && " if planned }}all(means > 1e-9 & means < 1 - 1e-9)) found <- rbind(
    found,
    risk_ratio = exp(interval(log(means[1] / means[2]), on %*% (c(1, -1) / means))),
    odds_ratio = exp(interval(qlogis(means[1]) - qlogis(means[2]), on %*% (c(1, -1) / (means * (1 - means)))))
  )
{% endif %}
  results <- rbind(results, data.frame(method, quantity = rownames(found), found))
}
{% endblock %}
{% block checked %}unlist(results[1, 3:5]){% endblock %}
