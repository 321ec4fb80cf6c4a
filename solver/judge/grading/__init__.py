"""Grading a class: who the students are, what each sent, and a row for each."""
