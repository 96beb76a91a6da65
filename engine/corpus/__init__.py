"""What plain text says about words: their contexts, their company and their sentences."""
