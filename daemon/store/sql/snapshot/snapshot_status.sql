SELECT revision, analysed_revision, analysed_rules, parsed_rules,
       (SELECT count(*) + count(forgotten_at) FROM decision WHERE repo_id = :repo),
       analyse_again_at, github_time
FROM repo
WHERE id = :repo;
