"""A submission made into a Program: its language, the files that it uses, its sanitizers."""
