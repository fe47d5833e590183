"""All that works round Textual, each with its reason."""
