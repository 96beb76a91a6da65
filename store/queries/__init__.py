"""Each query reads, calls the engine and shapes the result."""
