"""Every statement on our tables, as SQLAlchemy Core, in functions named for what they do."""
