// The links within a context and all contexts below it, best first.
// $context: a term
// $limit = 25
MATCH (top:Term {id: $context})<-[:IS_A|PART_OF*0..]-(below:Term)
WITH DISTINCT below.id AS within
MATCH (a:Term)-[link:LINKED_TO]->(b:Term)
WHERE link.context = within
RETURN a.id AS subject, a.name AS subject_name, b.id AS object, b.name AS object_name,
       link.context AS context, link.context_name AS context_name, link.both AS both,
       link.score AS score, link.relevance AS relevance, link.kind AS kind,
       link.context_score AS context_score, link.relation AS relation, link.actor AS actor
ORDER BY relevance DESC, subject, object, context
LIMIT $limit
