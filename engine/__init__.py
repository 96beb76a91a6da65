"""The mathematics. It takes arrays and entries, and knows no database and no file."""
