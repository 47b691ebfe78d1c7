"""From mentions to links: counting, scoring, selection and ranking. No store is known here."""
