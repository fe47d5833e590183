"""Game records: the `.krgle` reader and writer, and the folder of saved games."""
