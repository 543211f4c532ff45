"""Lessons as a room runs them: who is at which step, what they have handed in, and what each may be told."""
