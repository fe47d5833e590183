"""What every front end shares: turn entry, the sitting, wording and lessons. No Textual."""
