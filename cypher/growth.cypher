// The terms most likely to gain new terms, from the last forecast.
// $limit = 25
MATCH (t:Term)
WHERE t.growth_probability IS NOT NULL
RETURN t.id AS term, t.name AS name, t.ontology AS ontology, t.growth_probability AS probability
ORDER BY probability DESC, term
LIMIT $limit
