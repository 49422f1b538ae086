"""The mathematics of the course, one small module a topic.

Functions broadcast over arrays, work in log space where counts are large, and raise a ValueError
that names the cause when given bad input. Counts of heads and tails may be fractional, except in
`binomial_probability`.
"""

from .averaging import card_by_card_predictions, chance_all_work, weight_on_high, weights_from_logs
from .beliefs import (
    beta_sd,
    beta_upper_tail,
    chance_mle_rules_out,
    fair_coin_bayes_factor,
    posterior_height_ratio,
    tent_density,
)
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
from .classifiers import feature_table, held_out_log_loss, naive_bayes_posterior
from .decisions import chance_b_beats_a, chance_of_being_best, expected_losses
from .densities import interval_probability, posterior_expectation
from .dependence import adjusted_rate, independent_table, reverse_conditional, update_on_results
from .dirichlet import dirichlet_log_pdf, dirichlet_mean, dirichlet_predictive, dirichlet_update
from .estimation import (
    exact_miss_probability,
    flips_that_suffice,
    mle_with_misreads,
    most_likely_theta,
    pac_sample_size_for_many,
)
from .events import fewest_guesses, no_shared_birthday, probability_of_not, win_draw_lose
from .grids import average_prediction, evidence, grid_log_evidence, grid_posterior, grid_predictive
from .heights import density_heights, posterior_height
from .margins import overlap_bounds, sum_out
from .prediction import (
    beta_from_mean,
    beta_predictive,
    laplace_estimate,
    map_estimate,
    prior_weight,
)
from .pseudocounts import (
    flips_to_overturn,
    map_on_grid,
    polya_distribution,
    streak_probability,
    unseen_probability,
)
from .shrinkage import best_league_prior, league_log_evidence, shrinkage_risk, summed_squared_error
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
    "adjusted_rate",
    "average_prediction",
    "bayes_rule",
    "best_league_prior",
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
    "beta_sd",
    "beta_update",
    "beta_upper_tail",
    "beta_variance",
    "binomial_probability",
    "card_by_card_predictions",
    "chance_all_work",
    "chance_b_beats_a",
    "chance_mle_rules_out",
    "chance_of_being_best",
    "condition",
    "conditional_probability",
    "credible_interval",
    "density_heights",
    "dirichlet_log_pdf",
    "dirichlet_mean",
    "dirichlet_predictive",
    "dirichlet_update",
    "event_probability",
    "evidence",
    "exact_miss_probability",
    "expected_losses",
    "fair_coin_bayes_factor",
    "feature_table",
    "fewest_guesses",
    "flips_that_suffice",
    "flips_to_overturn",
    "grid_log_evidence",
    "grid_posterior",
    "grid_predictive",
    "held_out_log_loss",
    "hoeffding_bound",
    "independent_table",
    "interval_probability",
    "is_distribution",
    "joint_from_conditional",
    "laplace_estimate",
    "league_log_evidence",
    "likelihood",
    "log_likelihood",
    "log_likelihood_slope",
    "map_estimate",
    "map_on_grid",
    "marginal",
    "mle",
    "mle_with_misreads",
    "most_likely_theta",
    "naive_bayes_posterior",
    "no_shared_birthday",
    "normalize",
    "overlap_bounds",
    "pac_accuracy",
    "pac_sample_size",
    "pac_sample_size_for_many",
    "polya_distribution",
    "posterior_expectation",
    "posterior_height",
    "posterior_height_ratio",
    "prior_weight",
    "probability_of_not",
    "reverse_conditional",
    "shrinkage_risk",
    "streak_probability",
    "sufficient_statistics",
    "sum_out",
    "summed_squared_error",
    "table_size",
    "tent_density",
    "unseen_probability",
    "update_on_results",
    "urn_probability",
    "weight_on_high",
    "weights_from_logs",
    "win_draw_lose",
]
