"""SQL as a way in: our functions, the user's statements, and SQLAlchemy."""
