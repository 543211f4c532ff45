"""Who is asking, and whether they may reach this server and its rooms."""
