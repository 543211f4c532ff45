"""The families of rules, how they are written, and the files that define them."""
