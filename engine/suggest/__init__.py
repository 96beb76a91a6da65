"""Words in running text: finding them, ranking their replacements and fitting those in."""
