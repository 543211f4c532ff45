"""HTTP: a blueprint for each subject."""
