"""Programs to upload to a judge. Each stands alone, on the standard library of Python 3.6."""
