"""The framework of Pesquita and Couto, "Predicting the Extension of Biomedical Ontologies"."""
