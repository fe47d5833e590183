"""The game in words, in the language of the player, for both front ends."""
