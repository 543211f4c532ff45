"""Labels and arrows over a picture of a board."""
