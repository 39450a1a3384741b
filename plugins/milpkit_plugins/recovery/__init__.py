"""From files to their model: names, families, terms, sets, conditions, tables, and then a proof."""
