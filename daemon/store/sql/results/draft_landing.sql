INSERT INTO draft_landing (repo_id, change_id, branch, role, sha, merged_at, position, pick,
                           released_in, inherited_by, compared, reverted)
VALUES (:repo, (SELECT id FROM change WHERE repo_id = :repo AND pr = :pr),
        (SELECT default_branch FROM repo WHERE id = :repo), 'own', :sha, :merged_at, :position,
        :pick, :released_in, :inherited_by, 0, 0);
