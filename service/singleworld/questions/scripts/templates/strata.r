{% extends "base.r" %}
{% block analysis %}
{% include "interval.r" %}

# For each row, the mean of `values` over those of the rows `among` that are in its stratum.
stratum_mean <- function(values, by, among = TRUE) {
  stratum <- do.call(paste, c(list(rep("", n)), unname(lapply(d[by], function(x) match(x, x)))))
  ave(replace(mass * values, !among, 0), stratum, FUN = sum) / ave(mass * among, stratum, FUN = sum)
}

{% if not plain %}
complete({{ needed | map("id") | list | literal }})
{% endif %}
y <- {{ outcome | column }}
{% if mediators %}
mediators <- {{ mediators | map("id") | list | literal }}
# The front door averages the outcome's mean over the treatment, and then over the mediators.
lift <- function(treated) stratum_mean(treated, mediators) / average(treated)
onward <- own_lift <- 0
for (level in unique({{ treatments[0] | column }})) {
  treated <- {{ treatments[0] | column }} == level
  onward <- onward + average(treated) * stratum_mean(y, mediators, treated)
  own_lift <- own_lift + treated * lift(treated)
}
# Each row's share of the mean under a setting. Their spread gives the interval.
shares <- function(treated) {
  w <- lift(treated) / own_lift
  w * (y - stratum_mean(y, c(mediators, {{ treatments[0] | id | literal }}))) + stratum_mean(w * y, {{ treatments[0] | id | literal }}) +
    ifelse(treated, onward - stratum_mean(onward, NULL, treated), 0) / average(treated)
}
{% else %}
covariates <- {{ covariates | map("id") | list | literal }}
# Each row's share of the mean under a setting. Their spread gives the interval.
shares <- function(treated) {
  expected <- stratum_mean(y, covariates, treated)
  expected + treated / stratum_mean(treated, covariates) * (y - expected)
}
{% endif %}
{% for setting in settings %}
{{ loop.cycle("first", "second") }} <- shares({% for name, level in setting.items() %}{{ name | column }} == {{ level | literal }}{{ " & " if not loop.last }}{% endfor %})
{% endfor %}
if (anyNA(first - second)) stop("A stratum that the formula needs has no rows")
rows <- list(difference = first - second, first_mean = first, second_mean = second)
found <- t(sapply(rows, function(it) interval(average(it), it - average(it))))
results <- data.frame(method = "exact", quantity = names(rows), found)
{% endblock %}
{% block checked %}results$estimate[1]{% endblock %}
