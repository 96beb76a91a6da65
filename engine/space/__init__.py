"""The semantic space: profiles, their projection, and what is computed from them."""
