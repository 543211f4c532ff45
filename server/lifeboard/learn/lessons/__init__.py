"""Lessons as data: their steps and goals, their files, and how a try at a step is marked."""
