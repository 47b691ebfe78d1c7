// The terms that are linked to both of two terms in the same context.
// $first: a term
// $second: a term
// $limit = 25
MATCH (a:Term {id: $first})-[one:LINKED_TO]-(shared:Term)-[two:LINKED_TO]-(b:Term {id: $second})
WHERE one.context = two.context
RETURN shared.id AS term, shared.name AS name, one.context AS context,
       one.context_name AS context_name, one.relevance + two.relevance AS relevance
ORDER BY relevance DESC, term, context
LIMIT $limit
