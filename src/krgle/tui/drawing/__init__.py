"""Turns a position and its marks into rows of styled text. Rich only, no Textual."""
