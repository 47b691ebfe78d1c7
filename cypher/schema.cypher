// The constraints and indices that ontolink makes on Neo4j, before its first write.
//
// (:Ontology {name, version})
// (:Term {id, name, ontology, synonyms, definition})-[:IS_A|PART_OF]->(:Term)
// (:Term)-[:LINKED_TO {context, context_name, kind, relation, actor, relevance, ..., run}]->(:Term)
//
// Each node of ontolink's has a `workspace` property, so other nodes with the same labels are
// neither constrained nor changed.
CREATE CONSTRAINT ontolink_owner IF NOT EXISTS FOR (w:OntolinkWorkspace) REQUIRE w.single IS UNIQUE;
CREATE CONSTRAINT ontolink_term IF NOT EXISTS FOR (t:Term) REQUIRE (t.id, t.workspace) IS UNIQUE;
CREATE INDEX ontolink_term_id IF NOT EXISTS FOR (t:Term) ON (t.id);
CREATE INDEX ontolink_term_name IF NOT EXISTS FOR (t:Term) ON (t.name);
CREATE INDEX ontolink_term_ontology IF NOT EXISTS FOR (t:Term) ON (t.ontology);
CREATE INDEX ontolink_link_context IF NOT EXISTS FOR ()-[l:LINKED_TO]-() ON (l.context);
CREATE INDEX ontolink_link_relevance IF NOT EXISTS FOR ()-[l:LINKED_TO]-() ON (l.relevance);
