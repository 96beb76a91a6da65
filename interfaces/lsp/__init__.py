"""The language server: hover, code actions and completion for prose."""
