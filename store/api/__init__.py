"""The methods of `Store`, by subject. Each is a line or two over a module of `store`."""
