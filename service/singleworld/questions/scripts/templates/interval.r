
# An estimate with its 95% interval, from each row's influence on it.
interval <- function(value, influence) {
{% if cluster %}
  squares <- rowsum(mass * influence / n, d${{ cluster | id }})^2
  draws <- length(squares)
{% else %}
  squares <- (mass * influence / n)^2 / count
  draws <- sum(count)
{% endif %}
  value + c(estimate = 0, low = -1, high = 1) * qt(0.975, draws - 1) * sqrt(sum(squares) * draws / (draws - 1))
}
