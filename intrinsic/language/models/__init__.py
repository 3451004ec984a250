"""Language-model back ends, with their cache and their budget."""
