// The links of one term, in every context, best first.
// $term: a term
// $limit = 25
MATCH (given:Term {id: $term})-[link:LINKED_TO]-(other:Term)
RETURN other.id AS term, other.name AS name, link.context AS context,
       link.context_name AS context_name, link.both AS both, link.score AS score,
       link.relevance AS relevance, link.kind AS kind, link.context_score AS context_score,
       link.relation AS relation
ORDER BY relevance DESC, term, context
LIMIT $limit
