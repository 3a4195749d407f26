UPDATE repo
SET last_success_at = coalesce(:fresh_at, last_success_at), last_error = :failure,
    rate_limit = :rate_limit, rate_remaining = iif(:rate_limit, :rate_remaining, NULL),
    rate_reset_at = :rate_reset_at
WHERE id = :repo;
