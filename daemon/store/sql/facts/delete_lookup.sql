DELETE FROM lookup WHERE repo_id = :repo AND kind = :kind AND subject = :subject;
