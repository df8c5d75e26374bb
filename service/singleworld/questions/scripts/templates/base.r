# {{ title }}, from data.csv. It needs only base R: run `Rscript analysis.R`.
{% for line in citation %}
# {{ line }}
{% endfor %}

{% if plain %}
d <- read.csv("data.csv", check.names = FALSE)[{{ columns | literal }}]
{% if columns | map("id") | list != columns %}
names(d) <- {{ columns | map("id") | list | literal }}
{% endif %}
stopifnot(!anyNA({{ "d[names(d) != " ~ outcome | id | literal ~ "]" if censoring else "d" }}))
{% for name in selected if name in columns %}
d <- d[{{ name | column }} == 1, ]
{% endfor %}
{% else %}
# Reading ---------------------------------------------------------------------

columns <- list(  # each one's name here, and its heading in the file
{% for name in columns %}
  {{ name | id }} = {{ name | literal }}{{ "," if not loop.last }}
{% endfor %}
)

read_column <- function(name, table) {
  plain <- function(text) tolower(gsub("^'|\\s", "", text))
  headings <- trimws(unlist(table[1, ]))
  at <- which(headings == name)
  if (!length(at)) at <- which(plain(headings) == plain(name) & !headings %in% columns)
{% if optional %}
  if (!length(at) && name %in% {{ optional | literal }}) return(rep(NA, nrow(table) - 1))
{% endif %}
  if (length(at) != 1) stop("data.csv needs exactly one column named ", name)
  cells <- trimws(table[-1, at], whitespace = "[\\h\\v]")
{% if name_ids %}
  if (name %in% {{ name_ids | literal }}) return(match(cells, unique(cells[cells != ""])))
{% endif %}
  cells[grepl({{ missing | literal }}, tolower(cells), perl = TRUE)] <- NA
  numbers <- suppressWarnings(as.numeric(chartr(",\u2212", ".-", cells)))
{% if na %}
  coded <- tolower(cells) %in% {{ na | literal }}{{ " | numbers %in% " ~ na_numbers | literal if na_numbers }}
  cells[coded] <- numbers[coded] <- NA
{% endif %}
  thousands <- sprintf("^[-+]?[1-9][0-9]{0,2}[%s][0-9]{3}$", if (separator == ";") ".," else ",")
  if (any(grepl(thousands, cells))) stop(name, " may have a thousands separator")
  answers <- unname(c(yes = 1, true = 1, no = 0, false = 0)[tolower(cells)])
  values <- ifelse(is.na(numbers), answers, numbers)
  if (all(is.finite(values) | is.na(cells))) return(values)
  if (any(!is.na(numbers))) stop(name, " holds text among numbers")
  cells
}

lines <- readLines("data.csv", encoding = "UTF-8", warn = FALSE)
if (!all(validUTF8(lines))) stop("Save data.csv as UTF-8")
lines[1] <- sub("^\ufeff", "", lines[1])
marks <- strsplit(gsub('"[^"]*("|$)', "", lines[1]), "")[[1]]
separator <- names(which.max(sapply(c("\t", ";", "|", ","), function(mark) sum(marks == mark))))
table <- read.csv(text = lines, sep = separator, header = FALSE, colClasses = "character", na.strings = NULL, fill = FALSE)
d <- list2DF(lapply(columns, read_column, table[rowSums(table != "") > 0, ]))

complete <- function(names, among = TRUE) {
  for (name in names) if (anyNA(d[[name]][among])) stop(columns[[name]], " has missing values")
}
{% for name in selected %}
if (!all(is.na({{ name | column }}))) {
  if (!all({{ name | column }} %in% 0:1)) stop(columns${{ name | id }}, " must be 1 for the selected, and 0 for the rest")
  d <- d[{{ name | column }} == 1, ]
}
{% endfor %}
{% if design %}
complete({{ design | map("id") | list | literal }})
{% endif %}
{% endif %}
{% for name in (counts, weights) if name %}
d <- d[d${{ name | id }} > 0, ]
{% endfor %}
{% block reshape %}{% endblock %}
n <- nrow(d)
{% if counts or weights %}
count <- {{ "d$" ~ counts | id if counts else "rep(1, n)" }}  # the units that a row stands for
mass <- count{{ " * d$" ~ weights | id if weights }}
mass <- mass / mean(mass)
{% else %}
count <- mass <- rep(1, n)  # the units that a row stands for, and its weight
{% endif %}
average <- function(values) colMeans(mass * as.matrix(values))
{% block analysis %}{% endblock %}

options(width = 200)
print(results, digits = 8, row.names = FALSE)
{% if expected %}
if (!isTRUE(all.equal({% block checked %}{% endblock %}, {{ expected | literal }}, tolerance = 1e-4, check.attributes = FALSE))) {
  warning("These are not the numbers that singleworld gave. Is data.csv the file that it was given?")
}
{% endif %}
