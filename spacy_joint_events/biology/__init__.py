"""All that is known of the field: roles, signs, residues, identifiers, names and edges."""
