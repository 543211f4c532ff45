"""What a class does with a board besides playing it: a prediction, or the tour."""
