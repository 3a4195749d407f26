WITH now (summary) AS MATERIALIZED (
    SELECT json_array(:version, r.analysed_revision, r.analysed_rules, r.analyse_again_at, r.policy,
                      (SELECT count(*) + count(forgotten_at) + count(lapsed_at) FROM decision
                       WHERE repo_id = :repo),
                      (SELECT count(*) FROM lookup
                       WHERE repo_id = :repo AND outcome = 'absent'
                         AND saved_at > r.github_time - :awaited_for),
                      (SELECT json_array(count(*), max(id)) FROM alert INDEXED BY alert_open
                       WHERE repo_id = :repo AND resolved_at IS NULL AND branch IS NOT NULL))
    FROM repo r
    WHERE r.id = :repo
)
UPDATE publisher SET drafted_from = (SELECT summary FROM now)
WHERE repo_id = :repo AND drafted_from IS NOT (SELECT summary FROM now)
RETURNING 1;
