DELETE FROM reference WHERE repo_id = :repo AND from_pr IS :pr AND from_sha IS :sha;
