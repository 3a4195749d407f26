INSERT INTO new_request (repo_id, change_id, branch, wanted_by, origin, is_candidate, wanted_at,
                         because, in_force)
VALUES (:repo, :change_id, :branch, :wanted_by, :origin, :is_candidate, :wanted_at, :because, 1);
