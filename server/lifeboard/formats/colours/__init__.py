"""The themes, and colouring cells by age, for pictures and for the page."""
