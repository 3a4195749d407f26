INSERT INTO new_landing (change_id) VALUES (:change_id);
