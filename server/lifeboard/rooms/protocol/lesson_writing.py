"""The JSON that the routes for writing lessons answer with."""
