INSERT INTO repo (name, policy) VALUES (:name, :policy) RETURNING id;
