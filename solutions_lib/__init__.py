"""The mathematics of the course, one small module a topic.

Functions broadcast over arrays, work in log space where counts are large, and raise a ValueError
that names the cause when given bad input. Counts of heads and tails may be fractional, except in
`binomial_probability`.
"""

from .bernoulli import (
    binomial_probability,
    likelihood,
    log_likelihood,
    log_likelihood_slope,
    mle,
    sufficient_statistics,
    urn_probability,
)
from .beta import (
    beta_cdf,
    beta_log_evidence,
    beta_log_normalizer,
    beta_log_pdf,
    beta_mean,
    beta_mode,
    beta_normalizer,
    beta_pdf,
    beta_update,
    beta_variance,
    credible_interval,
)
from .bounds import hoeffding_bound, pac_accuracy, pac_sample_size
from .densities import interval_probability, posterior_expectation
from .dirichlet import dirichlet_log_pdf, dirichlet_mean, dirichlet_predictive, dirichlet_update
from .grids import average_prediction, evidence, grid_log_evidence, grid_posterior, grid_predictive
from .prediction import (
    beta_from_mean,
    beta_predictive,
    laplace_estimate,
    map_estimate,
    prior_weight,
)
from .tables import (
    bayes_rule,
    condition,
    conditional_probability,
    event_probability,
    is_distribution,
    joint_from_conditional,
    marginal,
    normalize,
    table_size,
)

__all__ = [
    "average_prediction",
    "bayes_rule",
    "beta_cdf",
    "beta_from_mean",
    "beta_log_evidence",
    "beta_log_normalizer",
    "beta_log_pdf",
    "beta_mean",
    "beta_mode",
    "beta_normalizer",
    "beta_pdf",
    "beta_predictive",
    "beta_update",
    "beta_variance",
    "binomial_probability",
    "condition",
    "conditional_probability",
    "credible_interval",
    "dirichlet_log_pdf",
    "dirichlet_mean",
    "dirichlet_predictive",
    "dirichlet_update",
    "event_probability",
    "evidence",
    "grid_log_evidence",
    "grid_posterior",
    "grid_predictive",
    "hoeffding_bound",
    "interval_probability",
    "is_distribution",
    "joint_from_conditional",
    "laplace_estimate",
    "likelihood",
    "log_likelihood",
    "log_likelihood_slope",
    "map_estimate",
    "marginal",
    "mle",
    "normalize",
    "pac_accuracy",
    "pac_sample_size",
    "posterior_expectation",
    "prior_weight",
    "sufficient_statistics",
    "table_size",
    "urn_probability",
]
