"""Connections, transactions and all SQL, behind `Store`."""
