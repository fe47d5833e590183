"""A game in progress: turn entry, clock, coach, study, settings and controllers. No Textual."""
