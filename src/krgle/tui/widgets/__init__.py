"""One widget a file. Widgets show what they are given and post what happened."""
