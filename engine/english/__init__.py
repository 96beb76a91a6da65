"""English word forms and closed classes, for looking words up and for replacing them."""
