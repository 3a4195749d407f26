DELETE FROM history_gap WHERE repo_id = :repo AND sha = :sha;
