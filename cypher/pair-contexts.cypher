// Every context in which two terms are linked, best first.
// $subject: a term
// $object: a term
MATCH (a:Term {id: $subject})-[link:LINKED_TO]-(b:Term {id: $object})
RETURN link.context AS context, link.context_name AS context_name, link.both AS both,
       link.score AS score, link.relevance AS relevance, link.specificity AS specificity,
       link.evidence AS evidence, link.kind AS kind, link.context_score AS context_score,
       link.relation AS relation, link.quote AS quote
ORDER BY relevance DESC, context
