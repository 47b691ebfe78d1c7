// What the papers say that a term raises or lowers, and what raises or lowers it, best first.
// $term: a term
// $limit = 25
MATCH (a:Term)-[link:LINKED_TO]->(b:Term)
WHERE (a.id = $term OR b.id = $term) AND link.actor IS NOT NULL
WITH a, b, link, link.actor = 'subject' AS forward
RETURN CASE WHEN forward THEN a.id ELSE b.id END AS actor,
       CASE WHEN forward THEN a.name ELSE b.name END AS actor_name,
       link.relation AS relation,
       CASE WHEN forward THEN b.id ELSE a.id END AS target,
       CASE WHEN forward THEN b.name ELSE a.name END AS target_name,
       link.context AS context, link.context_name AS context_name,
       link.increases AS increases, link.decreases AS decreases, link.no_effect AS no_effect,
       link.relevance AS relevance, link.quote AS quote, link.quote_url AS quote_url
ORDER BY relevance DESC, actor, target, context
LIMIT $limit
